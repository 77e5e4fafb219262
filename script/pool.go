package script

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"
	"time"
)

// pool holds the program's interpreters.
var pool = struct {
	sync.Mutex
	idle map[string][]*interpreter // by script
	busy map[*request]bool
}{idle: map[string][]*interpreter{}, busy: map[*request]bool{}}

// A request is a call under way.
type request struct {
	cancel context.CancelFunc
	done   chan struct{}
}

// call has an idle interpreter, or else a new one, answer a message.
func (s *Script) call(ctx context.Context, m message, answers int, visit func(k int, fields []string) error) (err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r, key := &request{cancel, make(chan struct{})}, s.digest+s.path
	p := borrow(r, key)
	defer func() { giveBack(r, key, p, err == nil) }()
	if p == nil {
		if p, err = s.start(ctx); err != nil {
			return err
		}
	}
	return p.exchange(ctx, m, answers, visit)
}

// borrow returns nil if no interpreter is idle.
func borrow(r *request, key string) (p *interpreter) {
	pool.Lock()
	defer pool.Unlock()
	pool.busy[r] = true
	count := len(pool.idle[key])
	if count > 0 {
		p, pool.idle[key] = pool.idle[key][count-1], pool.idle[key][:count-1]
	}
	return p
}

func giveBack(r *request, key string, p *interpreter, alive bool) {
	pool.Lock()
	defer pool.Unlock()
	if alive {
		pool.idle[key] = append(pool.idle[key], p)
	}
	delete(pool.busy, r)
	close(r.done)
}

// CloseAll ends the interpreters, and fails any call under way. They would otherwise last as long as the program.
func CloseAll() {
	pool.Lock()
	busy := slices.Collect(maps.Keys(pool.busy))
	pool.Unlock()
	for _, r := range busy {
		r.cancel()
		<-r.done
	}
	pool.Lock()
	defer pool.Unlock()
	var closing sync.WaitGroup
	for _, p := range slices.Concat(slices.Collect(maps.Values(pool.idle))...) {
		closing.Go(p.close)
	}
	closing.Wait()
	clear(pool.idle)
}

// close gives an interpreter a moment to end by itself.
func (p *interpreter) close() {
	const patience = 300 * time.Millisecond
	defer time.AfterFunc(patience, func() { killGroup(p.command.Process) }).Stop()
	_ = p.input.Close()
	_, _ = io.Copy(Printed, p.output)
	_ = p.command.Wait()
}
