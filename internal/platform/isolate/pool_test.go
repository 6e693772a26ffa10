package isolate

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type report struct {
	PID, Group int
	Sum        uint32
	Env        []string
	Padding    []byte
}

// obey does what its order says. Before it spins, it writes its process id to the file named in the body.
var obey = Func[string, report]{Name: "obey", Do: func(order string, body []byte) report {
	r := report{PID: os.Getpid(), Group: syscall.Getpgrp(), Sum: crc32.ChecksumIEEE(body), Env: os.Environ()}
	switch order {
	case "spin":
		_ = os.WriteFile(string(body), []byte(strconv.Itoa(r.PID)), 0o600)
		for {
			r.Sum++
		}
	case "hoard":
		for kept := [][]byte{}; ; {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
			runtime.KeepAlive(kept)
		}
	case "litter":
		for range 200 {
			r.Sum += crc32.ChecksumIEEE(make([]byte, 1<<20+len(body)))
		}
	case "recurse":
		r.PID = recurse(0)
	case "work":
		for end := cpuTime() + 40*time.Millisecond; cpuTime() < end; {
			r.Sum++
		}
	case "sleep":
		time.Sleep(300 * time.Millisecond)
	case "ramble":
		r.Padding = make([]byte, largeAnswer)
	case "panic":
		panic("as ordered")
	}
	return r
}}

func recurse(depth int) int {
	if depth < 0 {
		return 0
	}
	return recurse(depth+1) + 1
}

func init() { obey.ServeIfChild() }

var roomy = Limits{MemoryBytes: 64 << 20, CPUTime: time.Minute, AnswerBytes: 1 << 20, Children: 2, IdleTime: time.Second}

func poolWith(change func(*Limits)) *Pool[string, report] {
	limits := roomy
	change(&limits)
	return NewPool(obey, limits)
}

func ask(t *testing.T, pool *Pool[string, report], order string) report {
	t.Helper()
	r, err := pool.Call(t.Context(), "shop", order, nil)
	require.NoError(t, err)
	return r
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, 30*time.Second, 5*time.Millisecond, what)
}

func spinner(t *testing.T, pidFile string) (pid int) {
	eventually(t, "a child spins", func() bool {
		text, _ := os.ReadFile(pidFile)
		pid, _ = strconv.Atoi(string(text))
		return pid != 0
	})
	return pid
}

// ended allows for an orphan that nothing has collected yet.
func ended(pid int) func() bool {
	return func() bool {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
	}
}

func TestAChildIsKeptApartAndUsedAgain(t *testing.T) {
	t.Setenv("SHELFMAP_DATABASE_URL", "secret")
	pool := poolWith(func(l *Limits) { l.IdleTime = time.Minute })
	first := ask(t, pool, "")
	require.NotEqual(t, os.Getpid(), first.PID)
	require.Equal(t, first.PID, first.Group, "Ctrl-C goes to the parent's group")
	require.ElementsMatch(t, []string{"SHELFMAP_CHILD=obey", "GOMAXPROCS=1"}, first.Env)

	nice, err := syscall.Getpriority(syscall.PRIO_PROCESS, first.PID)
	require.NoError(t, err)
	if runtime.GOOS == "linux" {
		nice = 20 - nice // The system call's own scale.
	}
	require.GreaterOrEqual(t, nice, niceness)

	require.NoError(t, syscall.Kill(first.PID, syscall.SIGTERM))
	require.Equal(t, first.PID, ask(t, pool, "").PID)
}

func TestEachCallGetsItsOwnAnswer(t *testing.T) {
	pool := poolWith(func(l *Limits) { l.Children = 4 })
	var callers sync.WaitGroup
	for caller := range 8 {
		callers.Go(func() {
			random := rand.NewChaCha8([32]byte{byte(caller)})
			for range 20 {
				body := make([]byte, random.Uint64()%(1<<(random.Uint64()%21)))
				_, _ = random.Read(body)
				r, err := pool.Call(t.Context(), strconv.Itoa(caller%3), "", body)
				assert.NoError(t, err)
				assert.Equal(t, crc32.ChecksumIEEE(body), r.Sum)
			}
		})
	}
	callers.Wait()
}

func TestACallPastALimitFailsAlone(t *testing.T) {
	for order, want := range map[string]error{"spin": ErrTime, "hoard": ErrMemory, "recurse": ErrMemory, "ramble": ErrAnswer, "panic": ErrCrash} {
		t.Run(order, func(t *testing.T) {
			pool := poolWith(func(l *Limits) {
				if order == "spin" {
					l.CPUTime = 100 * time.Millisecond
				}
			})
			before := ask(t, pool, "")
			_, err := pool.Call(t.Context(), "shop", order, nil)
			require.ErrorIs(t, err, want)
			if order == "panic" {
				require.ErrorContains(t, err, "panic: as ordered")
			}
			eventually(t, "the child has ended", ended(before.PID))
			require.NotEqual(t, before.PID, ask(t, pool, "").PID)
		})
	}
}

func TestOnlyACallsOwnWorkCountsAgainstIt(t *testing.T) {
	pool := poolWith(func(l *Limits) { l.CPUTime = 150 * time.Millisecond })
	ask(t, pool, "sleep")
	for range 6 {
		ask(t, pool, "work")
	}
	ask(t, NewPool(obey, roomy), "litter")
}

func TestAChildKilledFromOutsideFailsNoCall(t *testing.T) {
	pool := NewPool(obey, roomy)
	killed := ask(t, pool, "").PID
	require.NoError(t, syscall.Kill(killed, syscall.SIGKILL))
	require.NotEqual(t, killed, ask(t, pool, "").PID)
}

func TestALargeAnswerLeavesNothingBehind(t *testing.T) {
	pool := poolWith(func(l *Limits) { l.AnswerBytes = 2 * largeAnswer })
	large := ask(t, pool, "ramble")
	require.Len(t, large.Padding, largeAnswer)
	require.NotEqual(t, large.PID, ask(t, pool, "").PID)
}

func TestAnIdleChildGoesAway(t *testing.T) {
	pool := poolWith(func(l *Limits) { l.IdleTime = 20 * time.Millisecond })
	eventually(t, "the child has ended", ended(ask(t, pool, "").PID))
	ask(t, pool, "")
}

func TestOneKeyCannotHoldEveryChildAndCancellingFreesIt(t *testing.T) {
	pool, pidFile := NewPool(obey, roomy), filepath.Join(t.TempDir(), "pid")
	ctx, cancel := context.WithCancel(t.Context())
	errs := make(chan error)
	for range 3 {
		go func() {
			_, err := pool.Call(ctx, "hostile", "spin", []byte(pidFile))
			errs <- err
		}()
	}
	pid := spinner(t, pidFile)
	ask(t, pool, "")
	require.False(t, ended(pid)(), "the other key was served meanwhile")
	cancel()
	for range 3 {
		require.ErrorIs(t, <-errs, context.Canceled)
	}
	require.True(t, ended(pid)())
}

func TestAChildThatCannotStartIsNotTheInputsFault(t *testing.T) {
	_, err := NewPool(Func[string, report]{Name: "unserved"}, roomy).Call(t.Context(), "shop", "", nil)
	require.ErrorContains(t, err, "starting a child process")
	require.NotErrorIs(t, err, ErrCrash)
}

// As a parent, the test program waits for a line that names a file. It then leaves one child idle, prints its process id, and has another spin.
func init() {
	if os.Getenv("ISOLATE_TEST_PARENT") != "" {
		pidFile, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		idle, err := poolWith(func(l *Limits) { l.IdleTime = time.Hour }).Call(context.Background(), "shop", "", nil)
		if err == nil {
			fmt.Println(idle.PID)
			_, err = NewPool(obey, roomy).Call(context.Background(), "shop", "spin", []byte(strings.TrimSpace(pidFile)))
		}
		panic(err)
	}
}

func TestIdleAndSpinningChildrenEndWithTheirParentWhoseFileWasReplaced(t *testing.T) {
	own, err := os.Executable()
	require.NoError(t, err)
	image, err := os.ReadFile(own)
	require.NoError(t, err)
	program, pidFile := filepath.Join(t.TempDir(), "parent"), filepath.Join(t.TempDir(), "pid")
	require.NoError(t, os.WriteFile(program, image, 0o700))

	parent := exec.Command(program)
	parent.Env, parent.Stderr = []string{"ISOLATE_TEST_PARENT=1"}, os.Stderr
	orders, err := parent.StdinPipe()
	require.NoError(t, err)
	printed, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	t.Cleanup(func() { _ = parent.Process.Kill(); _ = parent.Wait() })
	if runtime.GOOS == "linux" {
		require.NoError(t, os.Remove(program))
		require.NoError(t, os.WriteFile(program, []byte("another version"), 0o700))
	}
	fmt.Fprintln(orders, pidFile)

	var idle int
	_, err = fmt.Fscan(printed, &idle)
	require.NoError(t, err)
	spinning := spinner(t, pidFile)
	require.False(t, ended(idle)())
	require.NoError(t, parent.Process.Kill())
	eventually(t, "the idle child has ended", ended(idle))
	eventually(t, "the spinning child has ended", ended(spinning))
}
