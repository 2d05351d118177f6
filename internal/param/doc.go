// Package param reads parameter declarations from struct tags, so that the file reader, --set, events,
// the sidebar and the reference page all come from one place. Start with [Schema] and [Field].
//
//	PerTick int `key:"per_tick" label:"Updates a tick" unit:"updates" range:"0..1e7" slider:"10..10000 log" group:"Budget" help:"…"`
//
//	key      the name in files; a field without one is no parameter, unless it is embedded
//	help     one sentence
//	unit     "length" stands for the plan's unit; "share" is 0 to 1, shown as a percentage
//	range    "lo..hi", inclusive; either end may be missing, and ">0.." excludes 0
//	top      a word that stands for the top of a whole number's range, such as "all"
//	choices  "a|b", for strings
//	label    puts the parameter in the sidebar, under the heading group
//	slider   the slider's ends, then " log" if it is logarithmic
//	auto     what happens when a pointer is left out; the values "auto" and "none" leave it out again
//	items    the length of the longest list, if that is not [MaxItems]
//	path     "true" for a file's path
//	bits     "true" for a uint64 that takes any 64-bit integer, with or without a sign
//
// Parameters are booleans, numbers, strings, r2.Vec, arrays, slices, structs, pointers to those, and
// [Custom] types. A struct with a method Validate() error has rules across its fields. Keys and
// choices match in any letter case.
//
// The package takes settings as any, because they include those of algorithms that it has never seen.
package param
