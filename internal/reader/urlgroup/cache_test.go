package urlgroup

import (
	"context"
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"shelfmap/internal/reader/entries"
)

type countedSource struct {
	reads int
	err   error
}

func (s *countedSource) Outline(context.Context, func(entries.Outline)) error {
	s.reads++
	return s.err
}

func TestTheCacheKeepsTheSurveysLastUsedAndNoFailure(t *testing.T) {
	cache, source := NewCache(), &countedSource{err: errors.New("the database is away")}
	_, err := cache.Take(t.Context(), "0", source, "shop.example")
	require.ErrorIs(t, err, source.err)
	source.err = nil

	isRead := func(set int) bool {
		before := source.reads
		_, err := cache.Take(t.Context(), strconv.Itoa(set), source, "shop.example")
		require.NoError(t, err)
		return source.reads > before
	}
	for set := range cachedSurveys {
		require.True(t, isRead(set), set)
	}
	require.False(t, isRead(0))
	require.True(t, isRead(cachedSurveys))
	require.False(t, isRead(0), "it was used again, so it stays")
	require.True(t, isRead(1), "it was used longest ago, so it made room")
}
