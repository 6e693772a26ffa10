package entries

import (
	"encoding/binary"
	"strings"
)

// Lowering the case was the largest cost of searching and sorting, so ASCII is done eight bytes at a time.
const (
	wordBytes = 8
	eachByte  = 0x0101010101010101
	highBits  = 0x80 * eachByte
)

func wordAt(text string, at int) uint64 {
	return binary.LittleEndian.Uint64([]byte(text[at : at+wordBytes]))
}

// capitals sets the high bit of each byte from A to Z, in a word of ASCII.
func capitals(word uint64) uint64 {
	return (word + (0x80-'A')*eachByte) &^ (word + (0x7F-'Z')*eachByte) & highBits
}

// lowered is strings.ToLower, but quicker for text that is lower case already, as most addresses are.
func lowered(text string) string {
	if len(text) < wordBytes {
		return strings.ToLower(text)
	}
	for at := 0; at < len(text); at += wordBytes {
		if word := wordAt(text, min(at, len(text)-wordBytes)); word&highBits|capitals(word) != 0 {
			return strings.ToLower(text)
		}
	}
	return text
}

// lowerInto is strings.ToLower, but writes short ASCII texts to memory that many results share.
func lowerInto(shared *strings.Builder, text string) string {
	const sharedBytes = 32 << 10
	var lower [128]byte
	if len(text) > len(lower) {
		return strings.ToLower(text)
	}
	copy(lower[:], text)
	for at := 0; at < len(text); at += wordBytes {
		word := binary.LittleEndian.Uint64(lower[at:])
		if word&highBits != 0 {
			return strings.ToLower(text)
		}
		binary.LittleEndian.PutUint64(lower[at:], word|capitals(word)>>2)
	}
	if shared.Cap()-shared.Len() < len(text) {
		shared.Reset() // earlier results keep the old memory
		shared.Grow(sharedBytes)
	}
	shared.Write(lower[:len(text)])
	return shared.String()[shared.Len()-len(text):]
}
