//go:build !amd64

package kernel

// Level is Plain on this architecture, so nothing calls these.

func axpyAVX2(int, *float64, *float64, float64)                 {}
func mulAVX2(int, *float64, *float64, *float64)                 {}
func affineAVX2(int, *float64, *float64, float64, float64)      {}
func fillAVX2(int, *float64, float64)                           {}
func addDistanceAVX2(int, *float64, *float64, float64, float64) {}
func variancesAVX2(int, *float64, *float64)                     {}
func expAVX2(int, *float64, *float64)                           {}
func logisticAVX2(int, *float64, *float64)                      {}
func logAVX2(int, *float64, *float64) (done int)                { return }
func sumAVX2(int, *float64) (total float64)                     { return }
func dotAVX2(int, *float64, *float64) (total float64)           { return }
func squaredDistanceAVX2(int, *int32, *float64) (total float64) { return }
func sumCountsAVX2(int, *int32) (total float64)                 { return }
func countCommonAVX2(int, *uint64, *uint64) (total float64)     { return }
func transposeAVX2(*uint64, int, *uint64, int)                  {}
func polynomialAVX2(int, *float64, *float64, *float64, int)     {}
func addDotsAVX2(int, *float64, *float64, *float64, int)        {}
