package movingai

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Query is a start, a goal and the length of the best path between them.
type Query struct {
	From, To      r2.Vec
	Length        float64
	Map           string
	Width, Height float64
}

// ReadQueries reads rows of bucket, map, width, height, start x and y, goal x and y, and length.
func ReadQueries(text string) ([]Query, error) {
	const columns = 9
	var queries []Query
	for lines := (lineReader{rest: text}); lines.next(); {
		words := strings.Fields(lines.line)
		if strings.EqualFold(words[0], "version") {
			continue
		}
		if len(words) < columns {
			return nil, lines.errorf("found %d columns in place of bucket, map, width, height, start x, start y, goal x, goal y and length", len(words))
		}
		// Counting from the end allows spaces in the map's name.
		var v [columns - 2]float64
		for i, word := range words[len(words)-len(v):] {
			var err error
			if v[i], err = strconv.ParseFloat(word, 64); err != nil || math.IsNaN(v[i]) || math.IsInf(v[i], 0) {
				return nil, lines.errorf("%.30q is not a finite number", word)
			}
		}
		if _, err := strconv.ParseFloat(words[len(words)-len(v)-1], 64); err == nil && len(words) > columns {
			return nil, lines.errorf("found %d columns in place of %d", len(words), columns)
		}
		queries = append(queries, Query{
			From: r2.Vec{X: v[2], Y: v[3]}, To: r2.Vec{X: v[4], Y: v[5]}, Length: v[6],
			Map: strings.Join(words[1:len(words)-len(v)], " "), Width: v[0], Height: v[1],
		})
	}
	if len(queries) == 0 {
		return nil, errors.New("the file holds no queries")
	}
	return queries, nil
}
