package sitemap

import (
	"encoding/binary"
	"hash/maphash"

	"shelfmap/internal/reader/weburl"
)

// The seed keeps a shop from choosing addresses that collide.
var hashSeed = maphash.MakeSeed()

// hashOf is never 0. With 5 million addresses, the chance that any two share
// a hash is under one in a million.
func hashOf(addr string) uint64 {
	key := weburl.KeyOf(addr)
	halves := [2]uint64{binary.LittleEndian.Uint64(key[:8]), binary.LittleEndian.Uint64(key[8:])}
	return max(maphash.Comparable(hashSeed, halves), 1)
}

// addressSet remembers hashes in 10 to 20 bytes each, half of what a map
// takes. Its shards grow one by one, so growing never doubles the memory in use.
type addressSet struct {
	shards  [256]shard
	touched uint64 // keeps the compiler from dropping the reads of prefetch
}

type shard struct {
	slots []uint64 // open addressing; 0 is a free slot
	count int
}

// prefetch reads the slots that add is about to need. With no branch on what
// is read, the processor waits for many cache misses at once.
func (s *addressSet) prefetch(hashes []uint64) {
	for _, hash := range hashes {
		if slots := s.shards[hash>>56].slots; len(slots) > 0 {
			s.touched ^= slots[hash&uint64(len(slots)-1)]
		}
	}
}

// add reports whether hash is new.
func (s *addressSet) add(hash uint64) bool {
	part := &s.shards[hash>>56]
	if part.count*5 >= len(part.slots)*4 {
		part.grow()
	}
	return part.insert(hash)
}

func (s *shard) insert(hash uint64) bool {
	mask := uint64(len(s.slots)) - 1
	for i := hash & mask; s.slots[i] != hash; i = (i + 1) & mask {
		if s.slots[i] == 0 {
			s.slots[i] = hash
			s.count++
			return true
		}
	}
	return false
}

func (s *shard) grow() {
	old := s.slots
	s.slots, s.count = make([]uint64, max(2*len(old), 16)), 0
	for _, hash := range old {
		if hash != 0 {
			s.insert(hash)
		}
	}
}
