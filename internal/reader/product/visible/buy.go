package visible

import "shelfmap/internal/reader/shopwords"

// findButtons lists the buttons that buy the page's own product, or say that it cannot be bought.
func (p *layout) findButtons(lists repeats) (buttons []*line) {
	for _, l := range p.lines {
		if remoteness(l.fromTitle) > reach || len(l.text) > shortLine || l.has(hidden|otherProducts) || !isBuyButton(l) {
			continue
		}
		if c := lists.companyOf(l); !c.inCard && !c.besideLinkedPicture {
			buttons = append(buttons, l)
		}
	}
	return buttons
}

func isBuyButton(l *line) bool {
	if l.has(furniture) && l.fromTitle < 0 {
		return false // The cart in the page's head.
	}
	if l.says(shopwords.Buy) {
		return len(l.text) <= shortLine/2 || l.has(control)
	}
	return l.has(control) && (buttonMarks(l).has(namedBuy) || l.says(shopwords.OutOfStock))
}

// buttonMarks are those of the button around a line, without the ones that it inherits.
func buttonMarks(l *line) (m mark) {
	for b := l.box; b != nil && b.size() <= 4 && !m.has(control); b = b.parent {
		m |= b.own
	}
	return m
}

// linesTo is the distance to the nearest of the others, or reach.
func linesTo(l *line, others []*line) int {
	nearest := reach
	for _, other := range others {
		nearest = min(nearest, remoteness(other.place-l.place))
	}
	return nearest
}
