// Package sched decides which entities a client is sent in each tick when there is no room for all.
//
// A server keeps one [Client] for each connection. It tells the Client who joins and leaves,
// answers its questions about single entities through a [Source], and calls [Client.Tick] with a
// [Budget] to learn what to send. The Source measures error in any unit it likes, so positions,
// dead reckoning, visibility and acknowledgements all stay with the server.
//
// Most servers want a [Connection] instead. It wraps a Client, and adds sequence numbers,
// acknowledgements, loss, spawns and despawns, and the state that the client is assumed to have.
//
// The choice itself is made by a [Scheduler], which can reach entities only through a [Turn]. The
// Turn keeps the budgets and the rules for sending, so no scheduler can overspend and all are
// compared on equal terms. Package schedtest checks a scheduler of your own.
//
// Nothing here reads a clock or draws a random number, and a steady tick allocates nothing.
package sched

// A Scheduler chooses the updates for one client. Its methods are called by a [Client] alone.
//
// It may also be a [Listener], a [Watcher], a [Scanner], a [Saver], an [Explainer] or a [Leveller].
type Scheduler interface {
	// Join adds an entity that is not present. Ids are small enough to index a slice, and are reused.
	Join(id int)
	// Leave removes an entity that is present.
	Leave(id int)
	// Schedule spends one tick's budget. The Turn is of no use after it returns.
	Schedule(t *Turn)
}

// A Listener is a Scheduler that takes events from [Turn.Next].
type Listener interface {
	// Events returns the kinds to queue for it. It is asked once.
	Events() Event
}

// A Watcher is a Listener that is told of its events as they are reported, in place of taking them
// from a queue. That costs no look, and says nothing of the entity but what happened. Events still
// merge, so it hears of each kind once until it next looks at the entity or the event is cancelled.
type Watcher interface {
	Listener
	// Notice is called between ticks, for a present entity.
	Notice(id int, what Event)
}

// A Scanner is a Scheduler that examines every entity in every tick. [Budget].Looks does not bind
// it: it has two looks for each entity instead, and its time grows with their number.
type Scanner interface {
	// Scans marks the type, and is never called.
	Scans()
}

// A Saver is a Scheduler that sends in bursts. Its unspent updates and bytes carry over, until
// there is enough to send every entity at once.
type Saver interface {
	// Saves marks the type, and is never called.
	Saves()
}

// An Explainer is a Scheduler that can tell a person how it is treating an entity.
type Explainer interface {
	// Explain returns a short phrase about a present entity. It changes nothing.
	Explain(id int) string
}

// A Leveller is a Scheduler that sorts entities into levels of priority.
type Leveller interface {
	// Levels returns a copy of the levels, the most urgent first.
	Levels() []Level
}

// A Level describes entities that are examined equally often.
type Level struct {
	Size        int     // entities in it
	MeanEPU     float64 // their mean error per tick
	Rate        float64 // its share of the looks
	PeriodTicks float64 // the expected time between two looks at one of them
}

// A Source tells a [Client] how an entity stands. Each call is the work that one look pays for.
type Source interface {
	Observe(id int) State
}

// A Forecaster is a Source that can tell when a hidden entity might be seen.
type Forecaster interface {
	// HiddenTicks returns the least time in which it could come into view, which is how long its
	// temporal bounding volume is valid. It may be infinite.
	HiddenTicks(id int) float64
}

// A Locator is a Source that can tell where entities are, for schedulers that favour what is near
// and in front.
type Locator interface {
	// Locate returns an entity's distance from the viewpoint, and the angle in radians, up to π,
	// between the direction to it and the way that the client faces.
	Locate(id int) (distance, bearing float64)
	// Reach returns about the greatest distance at which an entity can matter.
	Reach() float64
}

// SourceFunc makes a function a [Source].
type SourceFunc func(id int) State

// Observe calls f.
func (f SourceFunc) Observe(id int) State { return f(id) }

// State is what the server knows of one entity on one client. A negative or NaN number counts as 0.
type State struct {
	// Error is how wrong the client's copy will be once everything sent so far has arrived.
	Error float64
	// EPU, the error per unit of time, is how much Error grows in a tick. For positions it is speed.
	EPU float64
	// Tolerance is the error that is not worth an update: the threshold of dead reckoning.
	Tolerance float64
	// Bytes is the size of its update, or 0 for [Packing].UpdateBytes.
	Bytes int
	// Hidden says that the client cannot see it, so it is not sent.
	Hidden bool
	// Missing says that it needs an update whatever its error: it has never been sent, or its latest
	// update was lost.
	Missing bool
}

// A Look is what a scheduler learns by examining an entity.
type Look struct {
	State
	ID       int
	AgeTicks int   // since it was last sent, or since it joined
	Events   Event // what has happened to it since the scheduler last looked
	Due      bool  // the rules allow it to be sent: see [Turn.Send]
}

// An Event is a set of things that can happen to an entity.
type Event uint16

// The kinds of event, for [Client.Notify]. A scheduler that does not listen for Stopped has SpeedChanged in its place.
const (
	Entered      Event = 1 << iota // it joined or came into view; cancels a waiting Exited
	Exited                         // it went out of view; cancels a waiting Entered
	Lost                           // its latest update did not arrive
	Teleported                     // its error jumped
	SpeedChanged                   // its EPU changed
	Turned                         // its heading changed
	Stopped                        // its EPU fell to 0; cancels a waiting SpeedChanged, as a later one cancels it

	eventKinds = iota
)
