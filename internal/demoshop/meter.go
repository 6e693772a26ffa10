package demoshop

import (
	"net/http"
	"sync"
)

// meter counts requests, so that a test can tell how politely a shop was read.
type meter struct {
	mu                   sync.Mutex
	requests, open, most int64
}

// Served reports the requests so far, and the most that were open at once.
func (m *meter) Served() (requests, mostAtOnce int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests, m.most
}

func (m *meter) measure(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.begin()
		defer m.end()
		next.ServeHTTP(w, r)
	})
}

func (m *meter) begin() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests++
	m.open++
	m.most = max(m.most, m.open)
}

func (m *meter) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.open--
}
