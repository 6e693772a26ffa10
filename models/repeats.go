package models

// Fingerprint is the same for pages that read alike. The zero value is no page's.
type Fingerprint struct {
	Hash uint64 `json:"hash"`
	// Blank marks a page that has scripts and next to no text.
	Blank bool `json:"blank,omitempty"`
}

// Repeats is what a run remembers of its latest pages that held no product.
type Repeats struct {
	// Last has come InARow times. Sampled counts those of them that were picked from all over the list.
	Last    Fingerprint `json:"last,omitzero"`
	InARow  int         `json:"inARow,omitempty"`
	Sampled int         `json:"sampled,omitempty"`
	// Block is the page that came too often. It is free for the rest of the run.
	Block Fingerprint `json:"block,omitzero"`
	// Deferred are not charged yet, since they may turn out to be the start of a block.
	Deferred []DeferredPage `json:"deferred,omitempty"`
}

// Blocked reports whether the last page read was the block.
func (r Repeats) Blocked() bool { return r.InARow > 0 && r.Last == r.Block }

// DeferredPage is a page whose charge is put off. Age counts the pages read since.
type DeferredPage struct {
	Position    int         `json:"position"`
	Fingerprint Fingerprint `json:"fingerprint"`
	Age         int         `json:"age"`
}
