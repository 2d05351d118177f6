#!/bin/sh
# Measures every figure in performance.md. Leave the machine otherwise idle. It needs Xvfb, xdotool,
# ffmpeg and cbc, and THRONG_DATA must name the folder of public test data. The comparison with CGAL
# is skipped unless g++ and Debian's libcgal-dev are installed.
set -eu
cd "$(dirname "$0")/.."

measure() { go test "./$1" -run '^$' -bench "$2" -benchtime "$3" -timeout 30m | grep -E '^Benchmark|FAIL|SKIP'; }

measure internal/sim/updates 'Scale' 10x
measure internal/sim/updates 'Zone' 5x
measure internal/sim/updates 'Preset/prr-1$|CulledWheel' 1s
measure internal/sim/updates '100Clients' 100x
measure internal/sim 'DefaultScenario|OpenAcrosstheCape' 2x
measure sched 'Update/.*/^10000$' 2000x
measure sched 'Update/^(rr|prr|wheel|rr-visible|prr-visible)$/^1000000$' 2000x
go test ./internal/sim -run '^$' -bench EveryMovement -benchtime 1x -timeout 30m | grep '^|'
measure internal/sim/servers 'Iteration|Scale' 2x
measure internal/neighbours 'Count/points=600000' 5x
measure assign 'Optimised200|20000' 3x
measure assign 'AgainstCBC' 1x
measure floorplan 'Mesh2000Walls|ShortestAcrosstheCape' 1s
measure floorplan 'AgainstCGAL' 3x
measure floorplan/planfile 'ImportPicture' 2x
measure internal/sim/world 'EditOf2000Walls' 5x
measure internal/sim/world 'ShortLived' 1x
measure internal/sim/world/trace 'Load' 1x
measure app/internal/endtoend 'Window' 1x
measure app/internal/studio 'Record/.*/30s' 1x
measure internal/study/budget 'Find' 1x
measure internal/study/paper 'Rerun' 1x
