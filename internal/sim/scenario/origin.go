package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/param"
)

// origin remembers where a scenario's keys were written, so that a fault found later has a place.
type origin struct {
	name    string
	doc     param.Value
	changed []string // keys set since
}

func (o origin) without(key string) origin {
	if key = strings.ToLower(key); !slices.Contains(o.changed, key) {
		o.changed = append(slices.Clip(o.changed), key)
	}
	return o
}

func (o origin) withoutShapes() param.Value {
	plan, _ := o.doc.At("plan")
	return plan.Without("shape")
}

// Explain puts the scenario's file and line before an error that blames a key written there.
// It returns nil for nil.
func (s *Scenario) Explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	var fault *param.Error
	if !errors.As(err, &fault) {
		fault = &param.Error{}
	}
	related := func(key string) bool { return key == fault.Key || strings.HasPrefix(fault.Key, key+".") }
	if s.file.name == "" || slices.ContainsFunc(s.file.changed, related) {
		return err
	}
	line := fault.Line
	if v, _ := s.file.doc.At(fault.Key); line == 0 {
		line = v.Line()
	}
	if line == 0 {
		return fmt.Errorf("%s: %w", s.file.name, err)
	}
	return fmt.Errorf("%s:%d: %w", s.file.name, line, err)
}
