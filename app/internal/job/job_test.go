package job

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func returning(n int) Work[int] {
	return func(context.Context, func(int)) (int, error) { return n, nil }
}

// untilCancelled reports 7, says that it has begun, and returns only when cancelled and released.
func untilCancelled(begun, release chan struct{}) Work[int] {
	return func(ctx context.Context, report func(int)) (int, error) {
		report(7)
		close(begun)
		<-ctx.Done()
		<-release
		return 0, ctx.Err()
	}
}

func TestLaterWorkStopsEarlierWorkAndSkipsWhatWaited(t *testing.T) {
	var l Latest[int]
	begun, release := make(chan struct{}), make(chan struct{})
	l.Start(untilCancelled(begun, release))
	<-begun
	if l.SoFar() != 7 {
		t.Errorf("it has %d so far", l.SoFar())
	}
	l.Start(func(context.Context, func(int)) (int, error) { t.Error("overtaken work was run"); return 2, nil })
	l.Start(returning(3))
	close(release)
	l.Wait()
	if r, ready := l.Poll(); !ready || r.Value != 3 || l.Busy() {
		t.Errorf("got %v; busy: %v", r, l.Busy())
	}
}

func TestCancelledWorkThatHangsHoldsNothingUp(t *testing.T) {
	var l Latest[int]
	begun, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	l.Start(untilCancelled(begun, release))
	<-begun
	l.Cancel()
	l.Start(returning(2))
	l.Wait()
	if r, _ := l.Poll(); r.Value != 2 {
		t.Errorf("got %v", r)
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	r := Go(t.Context(), func(context.Context, func(int)) (int, error) { panic("oops") }).Wait()
	if p := new(Panic); !errors.As(r.Err, &p) || p.Value != "oops" || len(p.Stack) == 0 {
		t.Errorf("got %v", r.Err)
	}
}

func TestAQueueKeepsItsOrderAndCanBeCancelled(t *testing.T) {
	var q Queue[int]
	begun, release := make(chan struct{}), make(chan struct{})
	close(release)
	for _, work := range []Work[int]{returning(1), returning(2), untilCancelled(begun, release), returning(4)} {
		q.Add(work)
	}
	var got []Result[int]
	for q.Busy() {
		if len(got) == 2 {
			<-begun
			q.Cancel()
		}
		q.running.Wait()
		r, _ := q.Poll()
		got = append(got, r)
	}
	if want := []Result[int]{{Value: 1}, {Value: 2}, {Err: context.Canceled}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
