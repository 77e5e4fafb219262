package power

import (
	"context"

	"simstudy/internal/buffer"
)

// EachReplicate hands over the results of single replicates, many at a time, in
// the order of cell, test and replicate. They are those that [Plan.Summarise]
// describes, and are valid until visit returns.
func (p *Plan) EachReplicate(ctx context.Context, archive Archive, visit func(*Replicates) error) error {
	var loaded batch
	var out Replicates
	for i := range p.Cells {
		saved := p.Cells[i].savedIn(archive)
		wanted, err := p.wanted(saved)
		if err != nil {
			return p.cellError(i, err)
		}
		count := min(wanted, saved.prefix())
		for test, planned := range saved.Tests {
			for row, name := range planned.Rows {
				out.Subject = Subject{i + 1, saved.Values, name}
				for b := range blocks(count) {
					if err := ctx.Err(); err != nil {
						return err
					}
					if row == 0 || count > blockSize { // else the test's only block is still there
						if err := saved.load(test, block(b, count), &loaded); err != nil {
							return p.cellError(i, err)
						}
					}
					out.fill(b*blockSize, loaded.edges, &loaded.rows[row])
					if err := visit(&out); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

func (r *Replicates) fill(from int, edges []float64, s *series) {
	r.Statistic, r.Z, r.P, r.Accuracy = s.statistic, s.z, s.p, s.accuracy
	r.Replicate, r.Edges = buffer.Resized(r.Replicate, len(edges)), buffer.Resized(r.Edges, len(edges))
	r.Reason = buffer.Resized(r.Reason, len(edges))
	clear(r.Reason)
	for i, count := range edges {
		r.Replicate[i], r.Edges[i] = int64(from+i+1), int64(count)
		if code := int(s.reason[i]); code > 0 {
			r.Reason[i] = s.reasons[code-1]
		}
	}
}
