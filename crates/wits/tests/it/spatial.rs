//! The spatial index, against a scan of every point.

use wits::{Nearest, Rng, SpatialIndex, Vec2};

fn index(cell_size: f32, points: &[Vec2]) -> SpatialIndex {
    let mut index = SpatialIndex::default();
    index.rebuild(cell_size, (0..).zip(points.iter().copied()));
    index
}

fn within(index: &SpatialIndex, center: Vec2, radius: f32) -> Vec<u32> {
    let mut keys = Vec::new();
    index.within(center, radius, |key, _| keys.push(key));
    keys
}

/// A cloud, a lattice full of ties, a pile, two distant clusters, and a cloud with wild points.
fn layouts(rng: &mut Rng) -> Vec<Vec<Vec2>> {
    let cloud: Vec<_> = (0..300).map(|_| rng.in_disc() * 20.0).collect();
    let lattice =
        (0..289).map(|at| Vec2::new((at % 17 - 8) as f32, (at / 17 - 8) as f32)).collect();
    let apart = cloud.iter().flat_map(|&point| [point, point - 1e6]).collect();
    let wild = [Vec2::splat(1e30), Vec2::MIN, Vec2::MAX, Vec2::NAN, Vec2::INFINITY];
    vec![[&cloud[..], &wild].concat(), cloud, lattice, vec![Vec2::ONE; 70], apart]
}

#[test]
fn within_finds_what_a_scan_finds() {
    let mut rng = Rng::new(1);
    for points in layouts(&mut rng) {
        for cell_size in [1e-20, 0.3, 2.0, 1e9, 0.0, f32::NAN, f32::INFINITY] {
            let index = index(cell_size, &points);
            for radius in [0.0, 1.0, 5.0, 2e6, 1e31, f32::INFINITY].repeat(5) {
                let center = points[rng.below(70)] + (rng.in_disc() * 2.0).round();
                let scan = (0..).zip(&points).filter(|(_, point)| {
                    point.is_finite()
                        && point.as_dvec2().distance(center.as_dvec2()) <= radius.into()
                });
                let mut found = within(&index, center, radius);
                found.sort_unstable();
                assert_eq!(found, scan.map(|(key, _)| key).collect::<Vec<u32>>());
            }
        }
    }
}

#[test]
fn nearest_is_a_stable_sort_of_within() {
    let (mut rng, mut scratch) = (Rng::new(2), Nearest::default());
    for points in layouts(&mut rng) {
        let index = index(1.5, &points);
        for radius in [0.0, 1.0, 3.0, 7.0, f32::INFINITY].repeat(20) {
            let center = points[rng.below(70)] + (rng.in_disc() * 3.0).round();
            let count = [0, 1, 10, 30, usize::MAX][rng.below(5)];
            let mut expected = within(&index, center, radius);
            expected.retain(|key| key % 5 != 0);
            expected.sort_by_key(|&key| points[key as usize].distance_squared(center).to_bits());
            expected.truncate(count);
            assert_eq!(
                index.nearest(center, radius, count, |key| key % 5 != 0, &mut scratch),
                expected
            );
        }
    }
}

#[test]
fn a_distant_point_does_not_change_the_order() {
    let layouts = layouts(&mut Rng::new(3));
    let [wild, tame] = [0, 1].map(|at| within(&index(2.0, &layouts[at]), Vec2::ZERO, 9.0));
    assert!(tame.len() > 20);
    assert_eq!(wild, tame);
}

#[test]
fn each_of_many_remote_points_finds_only_itself() {
    let points: Vec<_> = (0..100_000).map(|at| Vec2::new(1e30 + at as f32 * 1e25, -1e20)).collect();
    let index = index(1.0, &points);
    assert!((0..).zip(&points).all(|(key, &point)| within(&index, point, 5.0) == [key]));
}

#[test]
fn senseless_queries_find_nothing() {
    let (full, mut scratch) = (index(1.0, &[Vec2::ZERO]), Nearest::default());
    let empty = SpatialIndex::default();
    for (index, center, radius) in [
        (&full, Vec2::NAN, 1.0),
        (&full, Vec2::ZERO, f32::NAN),
        (&full, Vec2::ZERO, -1.0),
        (&empty, Vec2::ZERO, f32::INFINITY),
    ] {
        assert!(within(index, center, radius).is_empty());
        assert!(index.nearest(center, radius, 3, |_| true, &mut scratch).is_empty());
    }
}
