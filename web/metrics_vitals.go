package web

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"gorm.io/gorm"

	"shelfmap/internal/app/support"
)

// vitalsCollector reads the whole installation's state at each scrape, so every instance reports the same.
type vitalsCollector struct{ db *gorm.DB }

// Describe sends nothing, since which metrics exist depends on whether the database answers.
func (vitalsCollector) Describe(chan<- *prometheus.Desc) {}

func (v vitalsCollector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, value float64, labels prometheus.Labels) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("shelfmap_"+name, help, nil, labels), prometheus.GaugeValue, value)
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTime)
	defer cancel()
	vitals, err := support.ReadVitals(ctx, v.db)
	if err != nil {
		gauge("database_up", "Whether the database answers.", 0, nil)
		return
	}
	gauge("database_up", "Whether the database answers.", 1, nil)
	for kind, count := range map[string]int{"harvest": vitals.Harvests, "run": vitals.Runs, "crawl": vitals.Crawls} {
		gauge("work_unfinished", "Harvests, runs and crawls under way.", float64(count), prometheus.Labels{"kind": kind})
	}
	for _, depth := range vitals.Queue {
		for state, count := range map[string]int{"waiting": depth.Waiting, "running": depth.Running, "retrying": depth.Retrying, "gave_up": depth.GaveUp} {
			gauge("jobs", "Jobs in the queue.", float64(count), prometheus.Labels{"kind": depth.Kind, "state": state})
		}
	}
	gauge("job_wait_seconds", "How long the oldest job that is due has waited for a worker.", vitals.LongestWait, nil)
	gauge("last_purge_timestamp_seconds", "When sitemap entries were last purged.", float64(max(vitals.LastPurge.Unix(), 0)), nil)
}
