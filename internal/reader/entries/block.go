// Package entries stores a set of sitemap entries as compressed column blocks, and filters, sorts and pages them in Go.
// A set is written once, scanned whole and dropped within a day, which rows with indexes would do ten times slower.
package entries

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"
	"unsafe"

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
	// lowerTitles is the memory that lowerTitle's results share.
	lowerTitles strings.Builder
}

// memory is what a block is unpacked into. The block's strings change when it is used again.
type memory struct {
	addresses, images, titles lineMemory
	rawFacts                  []byte
	facts                     []int64
}

type lineMemory struct {
	raw   []byte
	lines []string
}

func (m *memory) unpack(stored models.EntryBlock) (*block, error) {
	if stored.Format != format {
		return nil, fmt.Errorf("entry block has format %d, which this version cannot read", stored.Format)
	}
	b := &block{position: stored.Position, count: stored.Count, source: stored.Source}
	var err error
	if b.addresses, err = m.addresses.unpack(stored.Addresses, b.count); err != nil {
		return nil, err
	}
	if b.images, err = m.images.unpack(stored.Images, b.count); err != nil {
		return nil, err
	}
	if b.titles, err = m.titles.unpack(stored.Titles, b.count); err != nil {
		return nil, err
	}
	b.facts, err = m.unpackFacts(stored.Facts, b.count)
	return b, err
}

func (m *lineMemory) unpack(packed []byte, count int) (lines []string, err error) {
	if packed == nil {
		return nil, nil
	}
	if m.raw, err = unpacker.DecodeAll(packed, m.raw[:0]); err != nil {
		return nil, err
	}
	lines = slices.Grow(m.lines[:0], count)
	for text := unsafe.String(unsafe.SliceData(m.raw), len(m.raw)); ; {
		end := strings.IndexByte(text, '\n')
		if end < 0 {
			break
		}
		lines, text = append(lines, text[:end]), text[end+1:]
	}
	if m.lines = lines; len(lines) != count {
		return nil, fmt.Errorf("entry block has %d lines for %d entries", len(lines), count)
	}
	return lines, nil
}

func (m *memory) unpackFacts(packed []byte, count int) (facts []int64, err error) {
	if packed == nil {
		return nil, nil
	}
	if m.rawFacts, err = unpacker.DecodeAll(packed, m.rawFacts[:0]); err != nil {
		return nil, err
	}
	m.facts = slices.Grow(m.facts[:0], count)[:count]
	raw := m.rawFacts
	for i := range m.facts {
		fact, size := binary.Varint(raw)
		if size <= 0 {
			return nil, fmt.Errorf("entry block has %d facts for %d entries", i, count)
		}
		m.facts[i], raw = fact, raw[size:]
	}
	return m.facts, nil
}

func (b *block) modified(i int) int64 { return b.facts[i] >> 1 }
func (b *block) hasImage(i int) bool  { return b.facts[i]&1 == 1 }

// lowerTitle is a title in lower case, with no allocation of its own.
func (b *block) lowerTitle(i int) string { return lowerInto(&b.lowerTitles, b.titles[i]) }

// entry needs every column.
func (b *block) entry(i int) Entry {
	return Entry{Source: b.source, Entry: sitemap.Entry{
		URL: b.addresses[i], Image: b.images[i], ImageTitle: b.titles[i], LastModified: b.modified(i),
	}}
}
