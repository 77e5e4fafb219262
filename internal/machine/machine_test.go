package machine

import (
	"runtime"
	"testing"
)

func TestSlurmsGrantIsFollowed(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for _, c := range []struct {
		perTask, onNode string
		want            int
	}{{"", "", 8}, {"", "2", 2}, {"3", "4", 3}, {"64", "64", 8}, {"many", "-1", 8}} {
		t.Setenv("SLURM_CPUS_PER_TASK", c.perTask)
		t.Setenv("SLURM_CPUS_ON_NODE", c.onNode)
		got := Workers()
		if got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	t.Setenv("SLURM_CPUS_ON_NODE", "2")
	t.Setenv("SLURM_MEM_PER_CPU", "30")
	got := Memory()
	if got != 60<<20 {
		t.Errorf("got %d bytes", got)
	}
}
