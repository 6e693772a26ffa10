package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"gorm.io/gorm"
)

// metrics are this process's own counts. No label names an account or a shop.
type metrics struct {
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	latency  *prometheus.HistogramVec
	jobs     *prometheus.CounterVec
}

func newMetrics() metrics {
	registry := prometheus.NewRegistry()
	in := promauto.With(registry)
	return metrics{
		registry: registry,
		requests: in.NewCounterVec(prometheus.CounterOpts{
			Name: "shelfmap_http_requests_total", Help: "Requests answered.",
		}, []string{"method", "route", "status"}),
		latency: in.NewHistogramVec(prometheus.HistogramOpts{
			Name: "shelfmap_http_request_duration_seconds", Help: "Time until the answer began.",
			Buckets: []float64{0.005, 0.025, 0.1, 0.25, 1, 5, 30, 120},
		}, []string{"method", "route"}),
		jobs: in.NewCounterVec(prometheus.CounterOpts{
			Name: "shelfmap_job_attempts_total", Help: "Attempts at queued jobs that ended on this instance.",
		}, []string{"kind", "result"}),
	}
}

func (m metrics) countRequest(method, route string, status int, took time.Duration) {
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(method, route).Observe(took.Seconds())
}

func (m metrics) countJob(kind string, err error) {
	result := "done"
	if err != nil {
		result = "failed"
	}
	m.jobs.WithLabelValues(kind, result).Inc()
}

// serveMetrics has a listener of its own, so that no mistake in a proxy's rules can make the metrics public.
func (s *Server) serveMetrics(db *gorm.DB) error {
	if s.settings.MetricsListen == "" {
		return nil
	}
	pool, err := db.DB()
	if err != nil {
		return err
	}
	s.metrics.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		collectors.NewDBStatsCollector(pool, "shelfmap"), vitalsCollector{db})
	listener, err := net.Listen("tcp", s.settings.MetricsListen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --metrics-listen", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.log.Error("metrics are no longer served", "error", err)
		}
	}()
	s.onStop(func(context.Context) error { return server.Close() })
	s.MetricsURL = localURL(listener) + "/metrics"
	return nil
}
