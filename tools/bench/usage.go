package main

import (
	"sync"
	"time"

	"github.com/prometheus/procfs"
)

// usage counts a server's memory and CPU time together with those of the children in which it reads pages.
type usage struct {
	pid int

	mu           sync.Mutex
	childrenPeak uint64
}

// watchUsage looks once a second until the server ends, since a child's peak is lost when it goes away.
func watchUsage(pid int) *usage {
	u := &usage{pid: pid}
	go func() {
		for range time.Tick(time.Second) {
			if _, err := procfs.NewProc(pid); err != nil {
				return
			}
			u.peakOfChildren()
		}
	}()
	return u
}

func (u *usage) children() (children []procfs.Proc) {
	for _, process := range must(procfs.AllProcs()) {
		if stat, err := process.Stat(); err == nil && stat.PPID == u.pid {
			children = append(children, process)
		}
	}
	return children
}

// peakOfChildren leaves out the program's own file, which they share with the server.
func (u *usage) peakOfChildren() uint64 {
	var sum uint64
	for _, child := range u.children() {
		if status, err := child.NewStatus(); err == nil {
			sum += status.VmHWM - min(status.RssFile, status.VmHWM)
		}
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.childrenPeak = max(u.childrenPeak, sum)
	return u.childrenPeak
}

// peakMiB adds up peaks that need not have come at one time, so it errs on the high side.
func (u *usage) peakMiB() int {
	return int((must(must(procfs.NewProc(u.pid)).NewStatus()).VmHWM + u.peakOfChildren()) >> 20)
}

// cpuTime is what has been used so far, by children that have ended too. Linux counts it in hundredths of a second.
func (u *usage) cpuTime() time.Duration {
	own := must(must(procfs.NewProc(u.pid)).Stat())
	ticks := int(own.UTime+own.STime) + own.CUTime + own.CSTime
	for _, child := range u.children() {
		if stat, err := child.Stat(); err == nil {
			ticks += int(stat.UTime + stat.STime)
		}
	}
	return time.Duration(ticks) * 10 * time.Millisecond
}
