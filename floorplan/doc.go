// Package floorplan turns a drawing of floors, obstacles, walls and doors into a
// mesh of triangles, and answers questions about walking and seeing on it.
//
// Describe a [Plan], or read one with package planfile, and call [NewMesh]. The
// [Mesh] locates points and knows its regions. A [View] says what can be seen from
// a point, and a [PathFinder] gives true shortest paths.
package floorplan
