package product

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"shelfmap/internal/reader/htmldoc"
)

// plainScript writes Nuxt's payloads, which keep each value once and refer to it, as plain object literals.
func plainScript(script []byte) string {
	text := strings.TrimSpace(string(script))
	if _, call, found := strings.Cut(text[:min(len(text), 40)], "__NUXT__"); found && strings.Contains(call, "function") {
		return withArguments(text)
	}
	if strings.HasPrefix(text, `[["ShallowReactive",`) || strings.HasPrefix(text, `[["Reactive",`) || strings.HasPrefix(text, `[{"data":1,`) || strings.HasPrefix(text, `[{"state":1,`) {
		table := valueTable{room: 8 * len(text)}
		if json.Unmarshal(script, &table.values) == nil {
			table.write(0.0, 0)
			return table.out.String()
		}
	}
	return text
}

var (
	nuxtCall      = regexp.MustCompile(`(?s)function\(([\w$,]*)\)\{(.*\})\s*;?\s*\}\)?\((.*)\)\)?;?$`)
	parameterUsed = regexp.MustCompile(`:[a-zA-Z_$]{1,3}[,}]`)
)

// withArguments reads Nuxt 2's "(function(a,b){return {price:a}}(5,…))".
func withArguments(script string) string {
	call := nuxtCall.FindStringSubmatch(script)
	if call == nil {
		return script
	}
	values, rest := map[string]string{}, call[3]
	for name := range strings.SplitSeq(call[1], ",") {
		end := 0
		if strings.HasPrefix(rest, `"`) {
			end = stringEnd(rest, 0)
		}
		tail, after, _ := strings.Cut(rest[end:], ",")
		if values[name], rest = rest[:end]+tail, after; len(values[name]) > htmldoc.MaxText {
			values[name] = "null" // A description, which every use would copy.
		}
	}
	return parameterUsed.ReplaceAllStringFunc(call[2], func(use string) string {
		if value, known := values[use[1:len(use)-1]]; known {
			return ":" + value + use[len(use)-1:]
		}
		return use
	})
}

// valueTable is Nuxt 3's payload: an array in which objects and arrays hold the indexes of their values.
type valueTable struct {
	values []any
	out    strings.Builder
	// room bounds the output, since references can multiply or go in a circle.
	room int
}

func (t *valueTable) write(reference any, depth int) {
	index, _ := reference.(float64)
	if index < 0 || int(index) >= len(t.values) || depth > 16 || t.out.Len() > t.room {
		t.out.WriteString("null")
		return
	}
	switch value := t.values[int(index)].(type) {
	case map[string]any:
		t.out.WriteByte('{')
		for _, key := range slices.Sorted(maps.Keys(value)) {
			t.out.WriteString(strconv.Quote(key) + ":")
			t.write(value[key], depth+1)
			t.out.WriteByte(',')
		}
		t.out.WriteByte('}')
	case []any:
		if len(value) == 2 && isString(value[0]) { // A wrapper, such as ["Ref", 5].
			t.write(value[1], depth+1)
			return
		}
		t.out.WriteByte('[')
		for _, item := range value {
			if !isString(item) {
				t.write(item, depth+1)
				t.out.WriteByte(',')
			}
		}
		t.out.WriteByte(']')
	default:
		text, _ := json.Marshal(value) // It was JSON a moment ago.
		t.out.Write(text)
	}
}

func isString(value any) bool {
	_, ok := value.(string)
	return ok
}
