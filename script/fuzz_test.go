package script

import (
	"strings"
	"testing"

	"simstudy/network"
)

// FuzzAnswers gives any line to the readers of a statistic's and a model's answers.
func FuzzAnswers(f *testing.F) {
	for _, line := range []string{"ok\t\t1.5", "ok\ta\t1\ta_p_value\t0.2", "ok\tp_value\tNA", "error\tno\tline 1", "lacks", "ok\t0\t1\t2"} {
		f.Add(line)
	}
	s := &Script{path: "mine.py", language: languages[".py"]}
	f.Fuzz(func(t *testing.T, line string) {
		fields := strings.Split(line, "\t")
		a, c := parseAnswer(fields), &computed{script: s}
		if c.setRows(a.names) == nil {
			for _, r := range c.rows {
				if v := c.valueOf(r, a); v.Reason == "" && (v.P < 0 || v.P > 1) {
					t.Errorf("%q gives the p-value %g", line, v.P)
				}
			}
		}
		edges, _ := (&drawer{script: s, space: network.Space{Nodes: 3}}).appendEdges(nil, fields[1:])
		for _, e := range edges {
			if e.From == e.To || min(e.From, e.To) < 0 || max(e.From, e.To) > 2 {
				t.Errorf("%q gives the edge %v", line, e)
			}
		}
	})
}
