//! Time against size on log-log axes, a panel for each family. The panels share their axes, so
//! that they can be compared by eye.

use super::name;
use crate::report::svg_canvas::{Font, INK, MUTED, Point, SvgCanvas};
use crate::report::text::{fit_name, number};
use crate::workflow::bench::Bench;
use crate::workflow::bench::ranking::{Ranking, Sweep};

const TITLE: &str = "Time against size";
const SUBTITLE: &str = "Medians with their intervals, on log-log axes. Lower is faster.";
const PADDING: f64 = 28.0;
/// The room around a plot for its title and labels.
const LEFT: f64 = 58.0;
const RIGHT: f64 = 18.0;
const ABOVE: f64 = 30.0;
const BELOW: f64 = 58.0;

const GRID: &str = "#dfe3e8";
const PLOT: &str = "#f8f9fb";
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#8e44ad", "#b8860b", "#cc4f8a", "#374151"];

/// A logarithmic scale.
struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    /// With a margin, and no narrower than `span` times, so that it has room for labels.
    fn around(values: impl Iterator<Item = f64> + Clone, span: f64) -> Self {
        let low = values.clone().fold(f64::INFINITY, f64::min).log10();
        let high = values.fold(0.0, f64::max).log10();
        let margin = (0.06 * (high - low)).max((span.log10() - (high - low)) / 2.0);
        Self { low: low - margin, high: high + margin }
    }

    /// From 0 at the low end to 1 at the high end.
    fn share(&self, value: f64) -> f64 {
        (value.log10() - self.low) / (self.high - self.low)
    }

    /// Round values: powers of ten, with steps between if those are few.
    fn ticks(&self) -> Vec<f64> {
        let steps: &[f64] = if self.high - self.low < 2.8 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = self.low.floor() as i32..=self.high.ceil() as i32;
        let values =
            powers.flat_map(|power| steps.iter().map(move |step| step * 10_f64.powi(power)));
        values.filter(|&value| (0.0..=1.0).contains(&self.share(value))).collect()
    }
}

struct Plot<'a> {
    corner: Point,
    extent: Point,
    sizes: &'a Axis,
    times: &'a Axis,
}

impl Plot<'_> {
    fn x(&self, size: f64) -> f64 {
        self.corner.0 + self.extent.0 * self.sizes.share(size)
    }

    fn y(&self, time: f64) -> f64 {
        self.corner.1 + self.extent.1 * (1.0 - self.times.share(time))
    }
}

/// None if nothing was timed.
pub fn svg(bench: &Bench) -> Option<String> {
    let mut sweeps = bench.sweeps();
    sweeps.retain(|sweep| !bench.extremes.contains(&sweep.family));
    if sweeps.is_empty() {
        return None;
    }
    let rankings = sweeps.iter().flat_map(|sweep| &sweep.rankings);
    let standings = rankings.clone().flat_map(|ranking| &ranking.standings);
    let sizes = Axis::around(rankings.map(size), 2.0);
    let times = Axis::around(standings.flat_map(|it| [it.time.low, it.time.high]), 10.0);
    let (across, extent) = match sweeps.len() {
        1 => (1, (560.0, 340.0)),
        2 | 4 => (2, (300.0, 250.0)),
        _ => (3, (250.0, 230.0)),
    };
    let cell = (LEFT + extent.0 + RIGHT, ABOVE + extent.1 + BELOW);
    let width = across as f64 * cell.0;

    let mut canvas = SvgCanvas::default();
    let mut top = canvas.paragraph((PADDING, PADDING - 6.0), width, TITLE, Font::bold(22.0, INK));
    top = canvas.paragraph((PADDING, top), width, SUBTITLE, Font::plain(14.0, MUTED));
    top = draw_legend(&mut canvas, bench, &sweeps, top + 10.0, width) + 14.0;
    for (index, sweep) in sweeps.iter().enumerate() {
        let row = (index / across) as f64;
        let column = (index % across) as f64;
        let corner = (PADDING + column * cell.0 + LEFT, top + row * cell.1 + ABOVE);
        let plot = Plot { corner, extent, sizes: &sizes, times: &times };
        draw_frame(&mut canvas, &plot, sweep);
        for solution in 0..bench.candidates.len() {
            draw_curve(&mut canvas, &plot, sweep, solution);
        }
    }
    let height = top + sweeps.len().div_ceil(across) as f64 * cell.1;
    Some(canvas.finish(TITLE, width + 2.0 * PADDING, height + 8.0))
}

fn size(ranking: &Ranking) -> f64 {
    ranking.point.place.size.max(1) as f64
}

/// Returns the height that it reached.
fn draw_legend(
    canvas: &mut SvgCanvas,
    bench: &Bench,
    sweeps: &[Sweep],
    top: f64,
    width: f64,
) -> f64 {
    let font = Font::plain(13.0, INK);
    let leading = 22.0;
    let mut x = 0.0;
    let mut y = top;
    for solution in 0..bench.candidates.len() {
        if !sweeps.iter().any(|sweep| sweep.has_timed(solution)) {
            continue;
        }
        let mut text = fit_name(name(bench, solution), 48).trim_end().to_owned();
        if let Some(failure) = bench.failures_of(solution).next() {
            text += &format!(" (then {})", failure.judgement.verdict());
        }
        let needed = 48.0 + font.advance() * unicode_width::UnicodeWidthStr::width(&*text) as f64;
        if x > 0.0 && x + needed > width {
            x = 0.0;
            y += leading;
        }
        let left = PADDING + x;
        let middle = y + 9.5;
        canvas.line(&[(left, middle), (left + 24.0, middle)], 2.0, colour(solution), false);
        draw_marker(canvas, (left + 12.0, middle), solution);
        canvas.paragraph((left + 31.0, y), width, &text, font);
        x += needed;
    }
    y + leading
}

fn draw_frame(canvas: &mut SvgCanvas, plot: &Plot, sweep: &Sweep) {
    let (left, top) = plot.corner;
    let (width, height) = plot.extent;
    let right = left + width;
    let bottom = top + height;
    let font = Font::plain(12.0, MUTED);
    canvas.paragraph((left, top - ABOVE + 4.0), width, sweep.family, Font::bold(15.0, INK));
    canvas.rectangle(plot.corner, plot.extent, 4.0, PLOT);
    for time in plot.times.ticks() {
        let y = plot.y(time);
        canvas.line(&[(left, y), (right, y)], 1.0, GRID, false);
        canvas.label_before((left - 8.0, y), &round_time(time), font);
    }
    // From the right, so that the largest size keeps its label where they crowd.
    let mut taken_from = f64::INFINITY;
    for ranking in sweep.rankings.iter().rev() {
        let x = plot.x(size(ranking));
        let text = number(ranking.point.place.size as u64);
        let half = font.advance() * text.len() as f64 / 2.0 + 4.0;
        if x + half < taken_from {
            canvas.line(&[(x, top), (x, bottom)], 1.0, GRID, false);
            canvas.label((x, bottom + 14.0), &text, font);
            taken_from = x - half;
        }
    }
    let are_cases = sweep.rankings.iter().any(|ranking| ranking.point.place.case.is_some());
    let unit = if are_cases { "bytes of input" } else { "size" };
    canvas.label((left + width / 2.0, bottom + 32.0), unit, font);
}

fn round_time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let fitting = units.into_iter().find(|(scale, _)| seconds > 0.99 * scale);
    let (scale, unit) = fitting.unwrap_or((1e-9, "ns"));
    format!("{:.0} {unit}", seconds / scale)
}

fn draw_curve(canvas: &mut SvgCanvas, plot: &Plot, sweep: &Sweep, solution: usize) {
    let mut medians = Vec::new();
    for ranking in &sweep.rankings {
        let Some(standing) = ranking.standing(solution) else { continue };
        let x = plot.x(size(ranking));
        let time = standing.time;
        canvas.line(&[(x, plot.y(time.low)), (x, plot.y(time.high))], 1.5, colour(solution), false);
        medians.push((x, plot.y(time.median)));
    }
    canvas.line(&medians, 2.0, colour(solution), false);
    for centre in medians {
        draw_marker(canvas, centre, solution);
    }
}

fn colour(solution: usize) -> &'static str {
    COLOURS[solution % COLOURS.len()]
}

/// Shapes tell the curves apart without colour.
fn draw_marker(canvas: &mut SvgCanvas, (x, y): Point, solution: usize) {
    let colour = colour(solution);
    let corners: &[Point] = match solution % 5 {
        0 => return canvas.disc((x, y), 4.0, colour),
        1 => return canvas.rectangle((x - 3.5, y - 3.5), (7.0, 7.0), 0.0, colour),
        2 => &[(0.0, -3.5), (3.2, 2.2), (-3.2, 2.2)],
        3 => &[(0.0, -3.6), (3.6, 0.0), (0.0, 3.6), (-3.6, 0.0)],
        _ => &[(0.0, 3.5), (3.2, -2.2), (-3.2, -2.2)],
    };
    let mut outline: Vec<_> = corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    outline.push(outline[0]);
    canvas.line(&outline, 3.0, colour, false);
}
