package plan_test

import (
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

func (a *author) crowd() []world.Group { return a.desk.Player().Settings().Crowd }

func (a *author) enter(id, text string) {
	a.Click(id)
	a.Press("ctrl+a")
	a.Type(text)
	a.Press("enter")
}

func TestGroupsAreAddedNamedPlacedAndRemovedWhilePaused(t *testing.T) {
	a := newPlan(t)
	a.desk.Player().Pause()
	first := a.crowd()[0]
	a.Click("plan/group/add")
	a.Type("Guards")
	a.Click("crowd/Group 0") // which ends the typing
	a.Click("crowd/Group 1")
	a.enter("crowd.1.count/value", "7")
	if a.world().Count != first.Count+7 {
		t.Fatalf("%d avatars are on show; toasts: %q", a.world().Count, a.Kit.Toasts())
	}
	a.Press("c")
	a.Drag(a.at(16, 2), a.at(18, 6))
	if c := a.crowd(); len(c) != 2 || c[0].Name != "" || c[0].Area != nil || c[1].Name != "Guards" {
		t.Fatalf("the groups are %+v", c)
	}
	w := a.world()
	for i, group := range w.Group {
		if group == 1 && w.Present(i) && !r2.NewBox(15.5, 1.5, 18.5, 6.5).Contains(w.At(i)) {
			t.Errorf("a guard is at %v", w.At(i))
		}
	}
	a.Click("crowd/Group 0")
	a.Click("plan/group/remove")
	if a.world().Count != 7 || a.desk.Player().Playing() {
		t.Errorf("%d avatars are left", a.world().Count)
	}
	a.Press("ctrl+z", "ctrl+z")
	if c := a.crowd(); len(c) != 2 || c[1].Count != 7 || len(c[1].Area) > 0 {
		t.Errorf("two steps back, the groups are %+v", c)
	}
	a.Press("ctrl+z", "ctrl+z", "ctrl+z")
	if len(a.crowd()) != 1 || a.world().Count != first.Count || len(a.Kit.Toasts()) > 0 {
		t.Errorf("at the start, the groups are %+v; toasts: %q", a.crowd(), a.Kit.Toasts())
	}
}

func TestMovementsHavePlainNames(t *testing.T) {
	a := newPlan(t)
	for _, key := range []string{"crowd.0.pattern", "crowd.0.start"} {
		a.Click(key)
		for _, id := range a.Kit.IDs() {
			r, _ := a.Kit.Where(id)
			choice, isRow := strings.CutPrefix(id, key+"/")
			texts := slices.DeleteFunc(slices.Clone(a.canvas.Texts), func(text recorder.Text) bool { return text.Text != choice })
			if isRow && len(texts) > 0 && texts[len(texts)-1].Bounds().X < r.Centre().X {
				t.Errorf("%s is shown by its name in files", id)
			}
		}
		a.Press("escape")
	}
	if _, shown := a.canvas.Find("Wander"); !shown {
		t.Error("the movement has no plain name")
	}
}

func TestTheViewpointStaysPutWhileDrawing(t *testing.T) {
	a := newPlan(t)
	eye := func() r2.Vec { return a.desk.Player().Status().Now.Updates.Viewpoints[0] }
	before := eye()
	a.Press("g")
	a.Drag(a.at(20, -6), a.at(34, 24))
	a.walk(1)
	if r2.Norm(r2.Sub(eye(), before)) > 1e-3 {
		t.Errorf("it went from %v to %v", before, eye())
	}
	a.Press("o")
	a.Drag(a.at(6, 4), a.at(14, 12))
	a.walk(1)
	a.Press("ctrl+z")
	a.walk(1)
	if r2.Norm(r2.Sub(eye(), before)) > 1e-3 {
		t.Errorf("after being built over, it came back to %v", eye())
	}
	a.Press("ctrl+z")
	if s := a.desk.Player().Settings(); s.Updates.Viewpoint != nil || s.Plan.Home != nil || len(a.Kit.Toasts()) > 0 {
		t.Errorf("undoing left the viewpoint %v and the home %v; toasts: %q", s.Updates.Viewpoint, s.Plan.Home, a.Kit.Toasts())
	}
}

func TestPlaceSizeAndAngleCanBeTyped(t *testing.T) {
	a := newPlan(t)
	a.ClickAt(a.at(5, 5))
	for _, field := range [][2]string{{"width", "30"}, {"height", "-2"}, {"angle", "90"}, {"x", "7,5"}, {"y", "15"}} {
		a.enter("plan/"+field[0], field[1])
	}
	if got := a.world().Mesh.Bounds(); got != r2.NewBox(0, 0, 15, 30) || len(a.Kit.Toasts()) != 1 {
		t.Errorf("the room is %v; toasts: %q", got, a.Kit.Toasts())
	}
}

func TestDigitsGiveALengthAndDoNotSwitchView(t *testing.T) {
	a := newPlan(t)
	a.Press("w")
	a.ClickAt(a.at(2, 2))
	a.Point(a.at(9, 2))
	for _, sign := range []string{"1", "2", ".", "4"} {
		a.Input.Text = sign
		a.Press(ui.Key(sign))
	}
	a.Press("enter", "enter")
	if shapes := a.world().Plan.Shapes; len(shapes) != 2 || shapes[1].Points[1].X != 14.4 {
		t.Errorf("the shapes are %v", shapes)
	}
}

func TestTheContextMenuActsOnWhatIsUnderThePointer(t *testing.T) {
	a := newPlan(t)
	a.Press("p")
	a.ClickAt(a.at(4, 4))
	a.ClickAt(a.at(16, 4))
	a.Input.Buttons = ui.Secondary
	a.Point(a.at(4, 4))
	a.Input.Buttons = 0
	a.Send()
	a.Click("plan/menu/Delete")
	if shapes := a.world().Plan.Shapes; len(shapes) != 2 || shapes[1].Points[0].X < 15 {
		t.Errorf("the shapes are %v", shapes)
	}
}

func TestTheListOfKeysFitsTheSmallestWindow(t *testing.T) {
	a := newPlan(t)
	a.Type("?")
	dialog, _ := a.Kit.Where("plan/keys")
	for _, want := range []string{"Round room", "Measure", "Ctrl+Shift+Right", "Distribute down", "List the window's keys"} {
		if text, shown := a.canvas.Find(want); !shown || !dialog.Contains(text.Bounds().Centre()) || text.Bounds().Bottom() > dialog.Bottom()-8 {
			t.Errorf("%q is not in the list", want)
		}
	}
}

func TestALongNameWrapsClearOfTheHomeMark(t *testing.T) {
	const name = "The Gallery of Nineteenth Century Landscapes and Seascapes"
	a := newPlan(t)
	a.Press("h")
	a.ClickAt(a.at(10, 7.5))
	a.Press("v")
	a.ClickAt(a.at(3, 3))
	a.enter("plan/label", name)
	home := canvas.Rect{X: a.at(10, 7.5).X, Y: a.at(10, 7.5).Y}.Inset(-10, -10)
	var lines []string
	for _, text := range a.canvas.Texts {
		if r2.NewBox(a.at(0, 0).X, a.at(0, 0).Y, a.at(20, 15).X, a.at(20, 15).Y).Contains(text.Bounds().Centre()) {
			lines = append(lines, text.Text)
			if !text.Bounds().Intersect(home).Empty() {
				t.Errorf("%q lies over the mark", text.Text)
			}
		}
	}
	if len(lines) < 2 || strings.Join(lines, " ") != name {
		t.Errorf("the room says %q", lines)
	}
}

func TestGroupsAloneAreWorkThatIsSavedAndReplayed(t *testing.T) {
	a := newPlan(t)
	a.desk.Stage.Change(scenario.Set("crowd.0.rate", 0.0), scenario.Set("crowd.0.count", 0))
	a.walk(1)
	a.Click("plan/group/add")
	a.Type(`"A" & B`)
	a.Press("enter")
	a.walk(1)
	if !a.desk.Files.Unsaved() {
		t.Error("closing would lose the group")
	}
	saved, err := scenario.Parse(scenario.Builtin(), "saved", "", a.desk.Player().Record().Text(""))
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range saved.Events {
		if saved, err = saved.With(e.Changes...); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.EqualFunc(saved.Crowd, a.crowd(), editor.SameGroup) || saved.Crowd[0].Count != 0 || saved.Crowd[1].Name != `"A" & B` {
		t.Errorf("the replay ends with %+v, want %+v", saved.Crowd, a.crowd())
	}
}

func TestNoToolTakesAKeyOfTheWindow(t *testing.T) {
	for tool := range editor.ToolCount {
		if key := tool.Info().Key; key == "s" || key == "t" || key == "f" {
			t.Errorf("%s takes %s", tool.Info().Name, key)
		}
	}
}
