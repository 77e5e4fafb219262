package power

// CellStatus says how far a cell has come.
type CellStatus struct {
	Wanted  int     // replicates; under a precision, as far as is known yet
	Saved   int     // those of them that every test has
	Missing []Range // the others
	ForSize bool    // it is one of the plan's SizeCells
}

// Short reports whether the cell lacks replicates.
func (s CellStatus) Short() bool { return s.Saved < s.Wanted }

// Status returns how far each cell has come in an archive.
func (p *Plan) Status(archive Archive) ([]CellStatus, error) {
	status := make([]CellStatus, p.cellCount())
	for i, c := range p.AllCells() {
		saved := c.savedIn(archive)
		wanted, err := p.wanted(saved)
		if err != nil {
			return nil, p.cellError(i, err)
		}
		var lacking []Range
		for _, ranges := range saved.ranges {
			lacking = append(lacking, gaps(ranges, Range{0, wanted})...)
		}
		all := Range{0, wanted}
		complete := gaps(ordered(lacking), all)
		status[i] = CellStatus{Wanted: wanted, Missing: gaps(complete, all), ForSize: i >= len(p.Cells)}
		for _, r := range complete {
			status[i].Saved += r.Len()
		}
	}
	return status, nil
}

// MissingShards returns the numbers of those of count shards that have work left.
func (p *Plan) MissingShards(archive Archive, count int) ([]int, error) {
	var numbers []int
	for index := 1; index <= count; index++ {
		jobs, err := p.jobs(archive, Shard{index, count})
		if err != nil {
			return nil, err
		}
		if len(jobs) > 0 {
			numbers = append(numbers, index)
		}
	}
	return numbers, nil
}
