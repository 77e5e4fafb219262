package design

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"simstudy/configs"
)

func corpus() []string {
	texts := []string{
		with("truth: &t {model: edd, degree: u}\nh0: {<<: *t, scale: 1/n}\nreplicates: {mcse: 0.1}"),
		with("truth: {base: fitted.yaml, density: 0.1}"),
		with("name: x\ngrid: {n: {from: 2, to: 8, factor: 2}}\nfigures: {kind: qq, where: {n: 4}}"),
		`{"grid": {"n": 9, "K": [1, 2]}, "truth": {"model": "graphon", "phi": "u*v"}, "tests": {"test": "degree", "fit": "vem", "blocks": "1..K"}}`,
	}
	for _, name := range configs.Names() {
		text, _ := configs.Text(name)
		texts = append(texts, string(text))
	}
	return texts
}

// checkAnyText checks that a text is either refused with its place, or is a
// design whose as-run form reads back.
func checkAnyText(t *testing.T, text string) {
	d, err := Parse([]byte(text), "d.yaml")
	if err == nil && len(d.decoder.files) == 0 {
		asRun, _, err := d.AsRun()
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		again, err := Parse(asRun, "design.yaml")
		if err != nil {
			t.Fatalf("%v in\n%s\nfrom\n%s", err, asRun, text)
		}
		if got, want := fmt.Sprint(again.Name, again.Words()), fmt.Sprint(d.Name, d.Words()); got != want {
			t.Fatalf("as run, %s\nbecame %s", want, got)
		}
	}
	if err == nil {
		for point := range grid(d.Axes).points() {
			_, err = d.Cell(point)
			break
		}
	}
	if _, ok := errors.AsType[*Error](err); err != nil && !ok {
		t.Fatalf("an error without a place, %v, in\n%s", err, text)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range corpus() {
		f.Add(text)
	}
	f.Fuzz(checkAnyText)
}

// Swapping whole words reaches the later checks far more often than changing bytes does.
func TestDesignsWithWordsSwapped(t *testing.T) {
	word := regexp.MustCompile(`[\w.^-]+|\s+|.`)
	spares := append(word.FindAllString(strings.Join(corpus(), ""), -1),
		strings.Fields(strings.Repeat(`0 -1 1e308 1e-320 [] {} [[]] ~ "" '(' *t &t << !!binary .inf 1/0 log(0) ? | > # 1..0 `, 30))...)
	random, texts := rand.New(rand.NewPCG(1, 2)), corpus()
	for range 2000 {
		words := word.FindAllString(texts[random.IntN(len(texts))], -1)
		for range 1 + random.IntN(2) {
			words[random.IntN(len(words))] = spares[random.IntN(len(spares))]
		}
		checkAnyText(t, strings.Join(words, ""))
	}
}
