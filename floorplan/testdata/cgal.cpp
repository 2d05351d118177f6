// Times CGAL on the input that BenchmarkAgainstCGAL writes: the points, the edges between them, and
// the viewpoints, each list after its length. It prints the least time of a few runs, in seconds, a
// number by which the answer is checked, and the viewpoints that it could answer for. With no viewpoints it triangulates.
#include <CGAL/Arr_naive_point_location.h>
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

#include <chrono>
#include <iostream>
#include <vector>

// This is the fastest kernel whose predicates are exact, as ours are.
using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using Point = Kernel::Point_2;
using Edge = std::pair<std::size_t, std::size_t>;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

template <class Work> double leastSeconds(Work work) {
  double least = 1e9;
  for (int run = 0; run < 7; run++) {
    auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

std::vector<Point> readPoints() {
  std::size_t count;
  std::cin >> count;
  std::vector<Point> points(count);
  for (auto &p : points) std::cin >> p;
  return points;
}

void triangulate(const std::vector<Point> &points, const std::vector<Edge> &edges) {
  std::size_t vertices = 0;
  double seconds = leastSeconds([&] {
    CGAL::Constrained_Delaunay_triangulation_2<Kernel> mesh;
    if (edges.empty()) {
      mesh.insert(points.begin(), points.end());
    } else {
      mesh.insert_constraints(points.begin(), points.end(), edges.begin(), edges.end());
    }
    vertices = mesh.number_of_vertices();
  });
  std::cout << seconds << ' ' << vertices << '\n';
}

double areaOf(Arrangement::Face_handle face) {
  double twice = 0;
  auto first = face->outer_ccb(), edge = first;
  do {
    const Point &a = edge->source()->point(), &b = edge->target()->point();
    twice += a.x() * b.y() - a.y() * b.x();
  } while (++edge != first);
  return twice / 2;
}

void look(const std::vector<Point> &points, const std::vector<Edge> &edges, const std::vector<Point> &eyes) {
  std::vector<Arrangement::X_monotone_curve_2> walls;
  for (auto [a, b] : edges) walls.emplace_back(points[a], points[b]);
  Arrangement plan;
  CGAL::insert_non_intersecting_curves(plan, walls.begin(), walls.end());
  CGAL::Arr_naive_point_location<Arrangement> locator(plan);
  std::vector<Arrangement::Face_const_handle> faces(eyes.size());
  for (std::size_t i = 0; i < eyes.size(); i++) CGAL::assign(faces[i], locator.locate(eyes[i]));

  CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false> visibility(plan);
  Arrangement region;
  double area = 0;
  std::vector<std::size_t> answered;
  for (std::size_t i = 0; i < eyes.size(); i++) {
    try {
      area += areaOf(visibility.compute_visibility(eyes[i], faces[i], region));
      answered.push_back(i);
    } catch (const CGAL::Bad_object_cast &) {
      // Rounding made a ray miss its wall. The exact kernel would not, but would be a slower peer.
    }
  }
  double seconds = leastSeconds([&] {
    for (auto i : answered) visibility.compute_visibility(eyes[i], faces[i], region);
  });
  std::cout << seconds << ' ' << area;
  for (auto i : answered) std::cout << ' ' << i;
  std::cout << '\n';
}

int main() {
  auto points = readPoints();
  std::size_t count;
  std::cin >> count;
  std::vector<Edge> edges(count);
  for (auto &[a, b] : edges) std::cin >> a >> b;
  auto eyes = readPoints();
  std::cout.precision(12);
  if (eyes.empty()) {
    triangulate(points, edges);
  } else {
    look(points, edges, eyes);
  }
}
