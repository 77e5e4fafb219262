package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"simstudy/gof"
	"simstudy/internal/prose"
)

// conclude sets the outcome and puts it in plain words. first is the candidate
// that was tried first, and last the one on which the verdict rests.
func (r *Result) conclude(ctx context.Context, first, last *candidate) error {
	t, other := last.deciding()
	contradiction, err := t.contradiction(ctx)
	if err != nil {
		return err
	}
	if contradiction != "" && t.Draws > 0 {
		r.Finding = contradiction
		r.Outcome, r.P, r.Sentence = Rejected, 0, "Rejected, whatever the tests say: "+contradiction+"."
		return nil
	} else if contradiction != "" {
		r.Notices = append(r.Notices, contradiction)
	}
	tooGood, err := t.fitsTooWell(ctx, r.Degrees)
	if err != nil {
		return err
	}
	basis := fmt.Sprintf("at %s (p = %s from %s)", r.level(), formatP(r.P), prose.Count(r.Draws, "draw"))
	if r.Isolated > 0 {
		basis += ", with " + prose.Count(r.Isolated, "isolated node") + " added"
	}
	obstacle := cmp.Or(tooGood, r.obstacle(t))
	switch {
	case obstacle != "":
		r.Outcome, r.P, r.Sentence = None, math.NaN(), obstacle
	case r.P <= r.Alpha:
		evidence, err := t.evidence(ctx, other, r.Degrees)
		r.Finding = evidence.words()
		r.Outcome, r.Sentence = Rejected, fmt.Sprintf("Rejected %s%s: %s.", basis, r.blocksRejected(), r.Finding)
		return err
	case last != first && !(first.asRead.verdict.P > r.Alpha):
		r.Outcome = MoreBlocks
		r.Sentence = fmt.Sprintf("More blocks: %s's choice of %s is too few, but %d are not rejected %s.", r.Chooser, prose.Count(first.blocks, "block"), last.blocks, basis)
	default:
		r.Outcome = NotRejected
		r.Sentence = fmt.Sprintf("Not rejected %s: taken together, the tests find no departure from the null, which does not prove it.", basis)
	}
	return nil
}

func (r *Result) level() string { return percent(r.Alpha) }

func percent(share float64) string { return strconv.FormatFloat(100*share, 'g', 6, 64) + "%" }

// obstacle says why a trial can give no verdict, if it cannot.
func (r *Result) obstacle(t *trial) string {
	rows := slices.DeleteFunc(slices.Clone(t.verdict.Rows), func(row gof.VerdictRow) bool { return row.Reason != "" || row.Tail == gof.NoTail })
	asymptotic := slices.DeleteFunc(slices.Clone(rows), func(row gof.VerdictRow) bool { return math.IsNaN(row.P) })
	switch {
	case len(rows) == 0:
		return "No verdict: " + cmp.Or(t.verdict.Rows[0].Reason, "none of these tests has a p-value") + "."
	case r.Draws == 0 && len(asymptotic) == 0:
		return "No verdict without draws."
	case r.Draws == 0:
		least := slices.MinFunc(asymptotic, func(a, b gof.VerdictRow) int { return cmp.Compare(a.P, b.P) })
		return fmt.Sprintf("No verdict without draws: the smallest asymptotic p-value is %s (%s), but such p-values can be far off.", formatP(least.P), least.Name)
	case math.IsNaN(r.P):
		return "No verdict: the tests are undefined on the graphs drawn from the null."
	case 1/float64(r.Draws+1) > r.Alpha && r.P < 3/float64(r.Draws+1):
		return fmt.Sprintf("No verdict: %s cannot give a p-value below %s (p = %s); ask for more.", prose.Count(r.Draws, "draw"), r.level(), formatP(r.P))
	default:
		return ""
	}
}

// blocksRejected says which numbers of a range were tried, and which one the findings describe.
func (r *Result) blocksRejected() string {
	if len(r.Candidates) == 0 {
		return ""
	}
	most := r.ChosenBlocks
	for _, c := range r.Candidates {
		if c.Draws > 0 {
			most = c.Blocks
		}
	}
	if r.ChosenBlocks == most {
		return ", with " + prose.Count(most, "block")
	}
	return fmt.Sprintf(", with any number of blocks from %s's choice of %d to %d. With %d", r.Chooser, r.ChosenBlocks, most, r.Blocks)
}
