package faults

import (
	"testing"

	"shelfmap/internal/testing/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m, 6) }

type object = apptest.Object

const (
	euro = 1_000_000
	page = 100 // micros, at the default price
)
