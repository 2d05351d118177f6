package assign

import "math"

// Links says who hears whom in a scene. Hearing is mutual. The zero value has
// no voices; call [Links.Find]. Any number of goroutines may read it between
// calls of Find.
type Links struct {
	sites  int
	voices []Voice
	// Listener j's links are those from first[j] up to first[j+1].
	first       []int32
	speaker     []int32
	thresholdMs []float64

	finder pairFinder
}

// Find replaces the links by those of a scene, reusing their memory. It keeps
// the voices' delay slices, which must not change while the links are in use.
// On error the links are as they were.
func (l *Links) Find(scene Scene) error {
	if err := scene.validate(); err != nil {
		return err
	}
	pairs, err := l.finder.find(&scene)
	if err != nil {
		return err
	}
	l.sites, l.voices = scene.Sites, append(l.voices[:0], scene.Voices...)

	// Counted two places along, first[j+1] is j's write position and ends as its end.
	l.first = zeroed(l.first, len(l.voices)+2)
	for _, p := range pairs {
		l.first[p.a+2]++
		l.first[p.b+2]++
	}
	for j := 1; j < len(l.first); j++ {
		l.first[j] += l.first[j-1]
	}
	l.speaker, l.thresholdMs = zeroed(l.speaker, 2*len(pairs)), zeroed(l.thresholdMs, 2*len(pairs))
	for _, p := range pairs {
		thresholdMs := scene.Hearing.ThresholdMs(math.Sqrt(p.distanceSquared))
		l.add(p.a, p.b, thresholdMs)
		l.add(p.b, p.a, thresholdMs)
	}
	l.first = l.first[:len(l.voices)+1]
	return nil
}

func (l *Links) add(listener, speaker int32, thresholdMs float64) {
	at := l.first[listener+1]
	l.speaker[at], l.thresholdMs[at] = speaker, thresholdMs
	l.first[listener+1]++
}

// zeroed returns n zeros, in the memory of s if that is large enough.
func zeroed[T int32 | float64](s []T, n int) []T { return append(s[:0], make([]T, n)...) }

// Voices is the number of voices.
func (l *Links) Voices() int { return len(l.voices) }

// Sites is the number of candidate sites.
func (l *Links) Sites() int { return l.sites }

// Len is the number of links: two for each pair who hear each other.
func (l *Links) Len() int { return len(l.speaker) }

// Density is the mean number of speakers that a listener hears.
func (l *Links) Density() float64 { return float64(l.Len()) / float64(max(1, l.Voices())) }

// Speakers returns those whom a listener hears. Do not change the slice.
func (l *Links) Speakers(listener int) []int32 {
	return l.speaker[l.first[listener]:l.first[listener+1]]
}

// ThresholdsMs returns the threshold of each of the listener's speakers, in the
// same order. Do not change the slice.
func (l *Links) ThresholdsMs(listener int) []float64 {
	return l.thresholdMs[l.first[listener]:l.first[listener+1]]
}

// DelayMs is the time from speaker to listener by way of a site.
func (l *Links) DelayMs(speaker, listener, site int) float64 {
	return l.voices[speaker].UpMs[site] + l.voices[listener].DownMs[site]
}

// NearestSite is the site with the shortest round trip from a voice.
func (l *Links) NearestSite(voice int) int {
	nearest := 0
	for s := range l.sites {
		if l.DelayMs(voice, voice, s) < l.DelayMs(voice, voice, nearest) {
			nearest = s
		}
	}
	return nearest
}

// Score is how an assignment fares.
type Score struct {
	// DeviationMs sums the lateness of every link.
	DeviationMs float64
	// Uploads counts the streams that speakers send.
	Uploads int
	// Late counts the links that miss their thresholds.
	Late int
}

// Score measures an assignment, which must hold a site for every voice. It may
// have been made for an earlier scene.
func (l *Links) Score(site []int) Score {
	var score Score
	var lastSender [MaxSites]int
	for j := range l.voices {
		thresholdsMs := l.ThresholdsMs(j)
		for k, i := range l.Speakers(j) {
			if lateMs := l.DelayMs(int(i), j, site[j]) - thresholdsMs[k]; lateMs > 0 {
				score.DeviationMs += lateMs
				score.Late++
			}
			if lastSender[site[i]] != j+1 { // i also listens to j
				lastSender[site[i]] = j + 1
				score.Uploads++
			}
		}
	}
	return score
}
