// Package entries stores a set of sitemap entries as compressed column blocks, and filters, sorts and pages them in Go.
// A set is written once, scanned whole and dropped within a day, which rows with indexes would do ten times slower.
package entries

import (
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"shelfmap/internal/reader/sitemap"
	"shelfmap/models"
)

// format 1: addresses, images and titles are lines of text; facts is one varint for each entry,
// its date in unix seconds shifted left by one, with the low bit set when it has an image. Each is a zstd frame.
const format = 1

const (
	blockEntries = 5000
	blockBytes   = 1 << 20
)

// Both fail only on a bad option.
var (
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(blockBytes), zstd.WithEncoderConcurrency(2), zstd.WithZeroFrames(true))
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
)

// Entry is a stored address with the sitemap file that listed it.
type Entry struct {
	sitemap.Entry
	Source string
}

// Modified is the date that the sitemap gave, or the zero time.
func (e Entry) Modified() time.Time {
	if e.LastModified == 0 {
		return time.Time{}
	}
	return time.Unix(e.LastModified, 0).UTC()
}

// draft is a block being filled.
type draft struct {
	source                           string
	count                            int
	addresses, images, titles, facts []byte
	// packed keeps its buffers from block to block: the encoder would allocate each at its input's size.
	packed models.EntryBlock
}

func (d *draft) add(entry sitemap.Entry) {
	d.addresses = append(append(d.addresses, entry.URL...), '\n')
	d.images = append(append(d.images, entry.Image...), '\n')
	d.titles = append(append(d.titles, entry.ImageTitle...), '\n')
	fact := entry.LastModified << 1
	if entry.Image != "" {
		fact |= 1
	}
	d.facts = binary.AppendVarint(d.facts, fact)
	d.count++
}

func (d *draft) full() bool {
	return d.count >= blockEntries || len(d.addresses)+len(d.images)+len(d.titles) >= blockBytes
}

func (d *draft) reset() {
	*d = draft{addresses: d.addresses[:0], images: d.images[:0], titles: d.titles[:0], facts: d.facts[:0], packed: d.packed}
}

// pack's result is valid until the next call.
func (d *draft) pack(setID string, position int) models.EntryBlock {
	d.packed = models.EntryBlock{
		SetID: setID, Position: position, Format: format, Count: d.count, Source: d.source,
		Addresses: packer.EncodeAll(d.addresses, d.packed.Addresses[:0]), Images: packer.EncodeAll(d.images, d.packed.Images[:0]),
		Titles: packer.EncodeAll(d.titles, d.packed.Titles[:0]), Facts: packer.EncodeAll(d.facts, d.packed.Facts[:0]),
	}
	return d.packed
}

// block is a stored block, unpacked. Columns that were not asked for are nil.
type block struct {
	position, count           int
	source                    string
	addresses, images, titles []string
	facts                     []int64
}

func unpack(stored models.EntryBlock) (*block, error) {
	if stored.Format != format {
		return nil, fmt.Errorf("entry block has format %d, which this version cannot read", stored.Format)
	}
	b := &block{position: stored.Position, count: stored.Count, source: stored.Source}
	var err error
	if b.addresses, err = unpackLines(stored.Addresses, b.count); err != nil {
		return nil, err
	}
	if b.images, err = unpackLines(stored.Images, b.count); err != nil {
		return nil, err
	}
	if b.titles, err = unpackLines(stored.Titles, b.count); err != nil {
		return nil, err
	}
	b.facts, err = unpackFacts(stored.Facts, b.count)
	return b, err
}

func unpackLines(packed []byte, count int) ([]string, error) {
	if packed == nil {
		return nil, nil
	}
	raw, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(raw), "\n")
	if len(lines) != count+1 {
		return nil, fmt.Errorf("entry block has %d lines for %d entries", len(lines)-1, count)
	}
	return lines[:count], nil
}

func unpackFacts(packed []byte, count int) ([]int64, error) {
	if packed == nil {
		return nil, nil
	}
	raw, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, err
	}
	facts := make([]int64, count)
	for i := range facts {
		fact, size := binary.Varint(raw)
		if size <= 0 {
			return nil, fmt.Errorf("entry block has %d facts for %d entries", i, count)
		}
		facts[i], raw = fact, raw[size:]
	}
	return facts, nil
}

func (b *block) modified(i int) int64 { return b.facts[i] >> 1 }
func (b *block) hasImage(i int) bool  { return b.facts[i]&1 == 1 }

// entry needs every column.
func (b *block) entry(i int) Entry {
	return Entry{Source: b.source, Entry: sitemap.Entry{
		URL: b.addresses[i], Image: b.images[i], ImageTitle: b.titles[i], LastModified: b.modified(i),
	}}
}
