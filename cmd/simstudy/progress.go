package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"simstudy/internal/parallel"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// progress shows how far a job has come: as a bar on a terminal, and otherwise
// as lines that grow rarer. A short job shows nothing.
type progress struct {
	label    string
	measured bool // its share done is known
	started  time.Time
	stop     func() // ends the display, and waits for that

	mutex    sync.Mutex
	fraction float64
	note     string
}

const (
	barDelay      = 300 * time.Millisecond
	barSteps      = 1000
	firstLine     = 5 * time.Second
	rarestLine    = 5 * time.Minute
	estimateAfter = time.Second
)

// startProgress shows a job that tells how far it has come, until it is stopped.
func startProgress(stderr io.Writer, label string) *progress {
	return (&progress{label: label, measured: true}).start(stderr)
}

// startStep shows a job of unknown length, until the command prints something or starts another.
func startStep(stderr io.Writer, label string) { (&progress{label: label}).start(stderr) }

// start needs the standard error of a command.
func (p *progress) start(stderr io.Writer) *progress {
	console := stderr.(noticeWriter).console
	p.started = time.Now()
	show := p.showLines
	file, ok := console.stderr.(*os.File)
	if ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		show = p.showBar
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	p.stop = sync.OnceFunc(func() { close(stop); <-stopped })
	go func() {
		defer close(stopped)
		show(console.stderr, stop)
	}()
	console.show(p)
	return p
}

// set records the share of the job that is done. Any goroutine may call it, often.
func (p *progress) set(fraction float64, note string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.fraction, p.note = fraction, note
}

func (p *progress) read() (fraction float64, text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	elapsed := time.Since(p.started)
	if !p.measured {
		return 0, fmt.Sprintf("%v so far", elapsed.Truncate(time.Second))
	}
	text = fmt.Sprintf("%.0f%%", 100*p.fraction)
	if p.note != "" {
		text += ", " + p.note
	}
	if p.fraction > 0 && p.fraction < 1 && elapsed > estimateAfter {
		text += ", " + roughly(max(1, elapsed.Seconds()*(1-p.fraction)/p.fraction)) + " left"
	}
	return p.fraction, text
}

func (p *progress) showLines(w io.Writer, stop <-chan struct{}) {
	for wait := firstLine; parallel.Pause(wait, stop); wait = min(wait*3/2, rarestLine) {
		_, text := p.read()
		fmt.Fprintf(w, "%s: %s\n", p.label, text)
	}
}

func (p *progress) showBar(w io.Writer, stop <-chan struct{}) {
	if !parallel.Pause(barDelay, stop) {
		return
	}
	display := mpb.New(mpb.WithOutput(w), mpb.WithWidth(30))
	var style mpb.BarFillerBuilder = mpb.BarStyle()
	if !p.measured {
		style = mpb.SpinnerStyle()
	}
	bar := display.New(barSteps+1, style, // so that it never completes by itself
		mpb.PrependDecorators(decor.Name(p.label)),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string {
			_, text := p.read()
			return text
		})))
	for running := true; running; running = parallel.Pause(100*time.Millisecond, stop) {
		fraction, _ := p.read()
		bar.SetCurrent(int64(fraction * barSteps))
	}
	bar.Abort(true)
	display.Wait()
}
