package updates

import (
	"fmt"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/world"
)

// idleSettings names each setting that has been changed from its default and has no effect, and says why.
func (r *rules) idleSettings(w *world.World) (notes []string) {
	usual := Defaults(nil)
	d, i, k := r.Display, r.Interest, r.Link
	mode, coded := r.DisplayMode(), k.Precision != nil
	const (
		noInterest = "it needs interest.radius or interest.walls"
		noAvatar   = "it needs follow = true"
		noCoder    = "link.precision makes a coder decide the sizes"
	)
	for _, setting := range []struct {
		key       string
		set, idle bool
		why       string
	}{
		{"per_tick", r.PerTick != usual.PerTick, k.KbitPerSecond != nil, "link.kbit_per_second takes its place"},
		{"view_radius", r.ViewRadius != nil, !r.Culling, "it needs culling = true; for a radius that ignores walls, set interest.radius"},
		{"view_radius", r.ViewRadius != nil, r.Culling && i.Radius != nil, "interest.radius takes its place"},
		{"visibility", r.Visibility != usual.Visibility, !r.interest.Occluded, "it needs culling or interest.walls"},
		{"threshold", r.Threshold != usual.Threshold, !r.DeadReckoning, "it needs dead_reckoning = true"},
		{"epu_weight", r.EPUWeight != usual.EPUWeight, !r.DeadReckoning, "it needs dead_reckoning = true"},
		{"near", r.Near != usual.Near, !r.interest.Angular, `it needs metric = "angular"`},
		{"follow_avatar", r.FollowAvatar != 0, !r.Follow, noAvatar},
		{"follow_avatar", r.FollowAvatar != 0, r.Follow && r.Clients == AllClients, "every avatar is followed"},
		{"other_viewpoints", len(r.OtherViewpoints) > 0, r.Follows() || r.Clients == 1, "no other client stands at a fixed point"},
		{"handover_ms", r.HandoverMs != usual.HandoverMs, !r.Follows(), noAvatar},
		{"display.delay_ms", d.DelayMs != nil, mode != Interpolate, `it needs display.mode = "interpolate"`},
		{"display.extrapolate_ms", d.ExtrapolateMs != nil, mode == Hold || mode == Off, "the display does not extrapolate"},
		{"display.smooth_ms", d.SmoothMs != nil, mode == Off, "the display is off"},
		{"display.frames_per_second", d.FramesPerSecond != usual.Display.FramesPerSecond, mode == Off, "the display is off"},
		{"display.body_radius", d.BodyRadius != nil, mode == Off, "the display is off"},
		{"interest.margin", i.Margin != nil, !r.Selective() || r.interest.Radius == 0, "it needs interest.radius"},
		{"interest.linger_seconds", i.LingerSeconds != usual.Interest.LingerSeconds, !r.Selective(), noInterest},
		{"interest.spawn_bytes", i.SpawnBytes != usual.Interest.SpawnBytes, !r.Selective(), noInterest},
		{"interest.despawn_bytes", i.DespawnBytes != usual.Interest.DespawnBytes, !r.Selective(), noInterest},
		{"interest.despawn_bytes", i.DespawnBytes != usual.Interest.DespawnBytes, r.Selective() && coded, noCoder},
		{"interest.teams", i.Teams, !r.Selective(), noInterest},
		{"interest.teams", i.Teams, r.Selective() && !r.Follows(), noAvatar},
		{"interest.teams", i.Teams, r.Selective() && r.Follows() && lacksTeams(w), "no avatar has a team"},
		{"interest.field_of_view", i.FieldOfView != usual.Interest.FieldOfView, !r.Follows(), noAvatar},
		{"link.burst", k.Burst != nil, k.Loss == 0, "link.loss is 0"},
		{"link.delta", k.Delta, !coded, "it needs link.precision"},
		{"link.delta", k.Delta, coded && !r.sender.Delta, "it needs link.acks = true"},
		{"link.update_bytes", k.UpdateBytes != usual.Link.UpdateBytes, coded, noCoder},
		{"link.velocity_bytes", k.VelocityBytes != usual.Link.VelocityBytes, coded, noCoder},
		{"link.velocity_bytes", k.VelocityBytes != usual.Link.VelocityBytes, !coded && !r.sender.Velocities, "no velocity is sent"},
	} {
		if setting.set && setting.idle {
			notes = append(notes, fmt.Sprintf("updates.%s has no effect: %s", setting.key, setting.why))
		}
	}
	return append(notes, r.cappedSettings()...)
}

func lacksTeams(w *world.World) bool {
	for avatar, present := range w.Present {
		if present && w.Team(avatar) >= 0 {
			return false
		}
	}
	return w.Count() > 0
}

// cappedSettings names the rates that the tick does not allow.
func (r *rules) cappedSettings() (notes []string) {
	if tickRate := 1 / r.tickSeconds; r.SendRate != nil && *r.SendRate > 1.001*tickRate {
		notes = append(notes, fmt.Sprintf("updates.send_rate: packets leave on ticks, so there are %s a second and not %s; use a shorter tick_seconds",
			human.Number(tickRate), human.Number(*r.SendRate)))
	}
	if r.displayed() && r.Display.FramesPerSecond*r.tickSeconds > mostFramesPerTick {
		notes = append(notes, fmt.Sprintf("updates.display.frames_per_second: only %s frames are drawn in each tick; use a shorter tick_seconds",
			human.Int(mostFramesPerTick)))
	}
	return notes
}
