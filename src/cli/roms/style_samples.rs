//! Made-up rooms that show off every drawing of a style.

use super::cell::Cell;
use crate::content::art::ArtKind;
use crate::content::{Cover, Looks, Style};
use crate::gfx::{
    Face, Figure, HORIZON, Page, Piece, Point, Rect, VIEW_DEPTH, VIEW_REACH, VIEW_SIZE,
};
use crate::rules::ArtId;
use crate::screens::TILE;

#[derive(Clone, Copy)]
enum Side {
    Wall,
    Door,
    Arch,
    Grate,
}

/// A face, by squares ahead and aside.
type Layout = &'static [(Face, i8, i8, Side)];

const PASSAGE: Layout = &[
    (Face::Left, 0, 0, Side::Wall),
    (Face::Left, 1, 0, Side::Door),
    (Face::Left, 2, 0, Side::Wall),
    (Face::Left, 3, 0, Side::Wall),
    (Face::Right, 0, 0, Side::Wall),
    (Face::Far, 1, 1, Side::Wall),
    (Face::Right, 2, 0, Side::Wall),
    (Face::Right, 3, 0, Side::Grate),
    (Face::Far, 3, 0, Side::Arch),
];
const DOORWAY: Layout = &[
    (Face::Far, 0, -1, Side::Wall),
    (Face::Far, 0, 0, Side::Door),
    (Face::Right, 0, 0, Side::Wall),
];
const HALL: Layout = &[
    (Face::Far, 1, -1, Side::Grate),
    (Face::Far, 1, 0, Side::Arch),
    (Face::Far, 1, 1, Side::Wall),
    (Face::Far, 3, -1, Side::Wall),
    (Face::Far, 3, 0, Side::Wall),
];

pub(super) fn cells(looks: &Looks, style: &Style) -> Vec<Cell> {
    let views = [PASSAGE, DOORWAY, HALL].into_iter().enumerate();
    let pages = views
        .map(|(number, layout)| view(looks, style, layout, number))
        .chain([battlefield(looks, style)]);
    pages.map(|page| Cell::new(page, VIEW_SIZE, VIEW_SIZE, &style.name)).collect()
}

fn view(looks: &Looks, style: &Style, layout: Layout, number: usize) -> Page {
    let mut page = Page::new(looks.palette(Some(&style.palette)));
    let vary = |list: &[ArtId], ahead: i8, aside: i8| {
        list[(ahead + 2 * (aside + VIEW_REACH)) as usize % list.len()]
    };
    let mut pieces = Vec::new();
    let mut add = |art, face, ahead, aside| {
        pieces.push(Piece { gloomy: style.is_roofed(), ..Piece::new(art, face, ahead, aside) })
    };
    for (ahead, aside) in (0..VIEW_DEPTH)
        .flat_map(|ahead| (-VIEW_REACH..=VIEW_REACH).map(move |aside| (ahead, aside)))
    {
        add(vary(&style.floors, ahead, aside), Face::Floor, ahead, aside);
        if let Cover::Ceiling(ceilings) = &style.cover {
            add(vary(ceilings, ahead, aside), Face::Ceiling, ahead, aside);
        }
    }
    for &(face, ahead, aside, side) in layout {
        let layers = match side {
            Side::Wall => vec![vary(&style.walls, ahead, aside)],
            Side::Door => vec![style.walls[0], style.door],
            Side::Arch => vec![style.arch],
            Side::Grate => vec![style.grate],
        };
        layers.into_iter().for_each(|art| add(art, face, ahead, aside));
    }
    if let Cover::Sky { day, night } = &style.cover {
        let skies = if number == 2 { night } else { day };
        page.figure(Figure::new(
            skies[number % skies.len()],
            Rect::new(0, 0, VIEW_SIZE, HORIZON + 32),
        ));
    }
    page.scene(Point::default(), pieces);
    page
}

fn battlefield(looks: &Looks, style: &Style) -> Page {
    let mut page = Page::new(looks.palette(Some(&style.palette)));
    let monsters: Vec<_> = looks.gallery.of_kind(ArtKind::Monsters).collect();
    for (index, at) in Rect::new(0, 0, VIEW_SIZE / TILE, VIEW_SIZE / TILE).points().enumerate() {
        let square = Rect::new(at.x * TILE, at.y * TILE, TILE, TILE);
        let tile = match (at.x, at.y) {
            (3, 1) | (1, 3) => style.field_door,
            (1, _) | (1.., 1) => style.field_wall,
            _ => style.field_floor,
        };
        page.figure(Figure::new(style.field_floor, square));
        page.figure(Figure::new(tile, square));
        if matches!((at.x, at.y), (3..=5, 4))
            && let Some(&art) = monsters.get(index).or(monsters.first())
        {
            page.figure(Figure::new(art, square));
        }
    }
    page
}
