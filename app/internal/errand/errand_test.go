package errand

import (
	"testing"
)

func await(e *Errand[int]) Result[int] {
	e.Wait()
	r, _ := e.Poll()
	return r
}

func TestOnlyTheLatestWorkCounts(t *testing.T) {
	var e Errand[int]
	e.Start(func() (int, error) { return 1, nil })
	e.Start(func() (int, error) { t.Error("overtaken work was run"); return 2, nil })
	e.Start(func() (int, error) { return 3, nil })
	if r := await(&e); r.Value != 3 || e.Busy() {
		t.Errorf("got %v; busy: %v", r, e.Busy())
	}
	e.Start(func() (int, error) { panic("oops") })
	if await(&e).Err == nil {
		t.Error("a panic gave no error")
	}
}
