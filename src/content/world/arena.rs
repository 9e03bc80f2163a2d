//! Reads a file in `arenas/`: its head, its grid, and who and what stands on it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::{Display, VariantArray};

use super::grid::Grid;
use super::plot::PlotReader;
use super::scope::Scope;
use crate::content::art::ArtKind;
use crate::content::records::{Record, declare};
use crate::content::values::reference;
use crate::game::{Arena, Instruction, Map, PARTY_SIZE, Scenery};
use crate::rules::combat::{
    Body, FIELD_SIZE, FIGHTER_LIMIT, FORMATION_SIZE, Field, Ground, Side, Start, Troop,
};
use crate::rules::{Catalog, Direction, Id, Names, Square};
use crate::text::{Keyword, Line, Parsed, TextFile};

/// What these characters of a grid stand for. Any other is open ground.
const GROUNDS: [(char, Ground); 6] = [
    ('=', Ground::Wall),
    ('_', Ground::Gap),
    ('~', Ground::Water),
    ('^', Ground::Lava),
    (':', Ground::Rough),
    ('+', Ground::Cover),
];
const SCENERY_SIZE_LIMIT: u8 = 5;

/// The lines above the grid.
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum HeadField {
    Name,
    About,
    On,
    Master,
    Style,
    Floor,
    Wall,
}

#[derive(Clone, Copy, Display, VariantArray)]
enum Opener {
    Party,
    Foe,
    Friend,
    Furniture,
    Look,
    Ground,
    Hazard,
    Goal,
    When,
    Whenever,
    Every,
}

fn heading(file: &TextFile) -> Parsed<Line<'_>> {
    let mut heading = file.lines().next().ok_or_else(|| file.error("is empty"))?;
    heading.expect("arena").map(|()| heading)
}

pub(super) fn names(files: &[(TextFile, bool)]) -> Parsed<Names<Arena>> {
    let mut names = Names::new();
    for (file, _) in files {
        heading(file)?.whole(|line| declare(&mut names, line))?;
    }
    Ok(names)
}

/// A built-in arena that nothing leads to is left unread. A mod may have done away with its fight,
/// and with the monsters that it names.
pub(super) fn load(
    files: &[(TextFile, bool)],
    scope: &Scope,
    maps: &Catalog<Map>,
) -> Parsed<Catalog<Arena>> {
    let instructions = maps.iter().flat_map(|(_, map)| &map.events).flat_map(|it| &it.program);
    let mut wanted: Vec<_> = instructions
        .filter_map(|it| if let Instruction::FightIn(id) = it { Some(*id) } else { None })
        .collect();
    for (key, position) in scope.rules.monsters.iter().filter_map(|(_, it)| it.arena.clone()) {
        let id = scope.arena_names.by_key(&key);
        wanted.push(id.ok_or_else(|| position.error(format!("there is no arena `{key}`")))?);
    }
    let (mut names, mut arenas) = (Names::new(), BTreeMap::new());
    for (file, is_override) in files {
        let id = heading(file)?.whole(|line| declare(&mut Names::new(), line))?;
        if *is_override || wanted.contains(&id) {
            heading(file)?.whole(|line| declare(&mut names, line))?;
            arenas.insert(id, read(file, scope, &maps.names)?);
        }
    }
    Ok(Catalog::new(names, arenas))
}

fn read(file: &TextFile, scope: &Scope, maps: &Names<Map>) -> Parsed<Arena> {
    let mut lines = file.lines().skip(1).collect::<Vec<_>>().into_iter().peekable();
    let head = Record::closed_by("grid", heading(file)?, &mut lines)?;
    let grid = Grid::of_marks(&head.heading, &mut lines, FIELD_SIZE)?;
    let mut arena = head.whole(|head| bare(head, scope, maps, &grid))?;
    let (mut plot, mut party) = (PlotReader::new(scope, arena.map, &grid), None);
    while let Some(mut line) = lines.next() {
        let line = &mut line;
        match line.keyword()? {
            Opener::Party => {
                (arena.facing, arena.start) = start(&grid, line)?;
                party = Some(*line);
            }
            Opener::Foe => troops(&mut arena, scope, &grid, Side::Monsters, line)?,
            Opener::Friend => troops(&mut arena, scope, &grid, Side::Party, line)?,
            Opener::Furniture => {
                let scenery = scenery(scope, arena.map, &grid, line)?;
                let block = |&corner: &Square| Body { corner, size: scenery.size }.squares();
                let squares = scenery.corners.iter().flat_map(block).collect();
                arena.fittings.push((scenery.shown.clone(), scenery.ground, squares));
                arena.scenery.push(scenery);
            }
            Opener::Look => arena.scenery.push(scenery(scope, arena.map, &grid, line)?),
            Opener::Ground => {
                let (ground, squares) = (ground(line)?, grid.places(line)?);
                arena.fittings.push((
                    scope.condition_after("if", arena.map, line)?,
                    ground,
                    squares,
                ));
            }
            Opener::Hazard => plot.hazard(line)?,
            Opener::Goal => plot.goal(line)?,
            Opener::When => plot.once(line, &mut lines)?,
            Opener::Whenever => plot.whenever(line, &mut lines)?,
            Opener::Every => plot.every(line, &mut lines)?,
        }
        line.finish()?;
    }
    let (plot, givens) = plot.finish()?;
    (arena.plot, arena.givens) = (Arc::new(plot), givens);
    check_start(&arena, &party.ok_or_else(|| head.heading.error("it has no `party` line"))?)?;
    if arena.foes().next().is_none() {
        return Err(head.heading.error("it has no `foe` line"));
    }
    Ok(arena)
}

/// An arena with only its ground.
fn bare(head: &Record<HeadField>, scope: &Scope, maps: &Names<Map>, grid: &Grid) -> Parsed<Arena> {
    let style = head.optional(HeadField::Style, |line| scope.style(line))?;
    let styled = style.map(|it| &scope.looks.styles[it.0]);
    let tile = |field, own| match own {
        Some(art) if !head.has(field) => Ok(art),
        _ => head.required(field, |line| scope.looks.gallery.read(ArtKind::Tiles, line)),
    };
    let mut field = Field::from_fn(|_| Ground::Open);
    for (mark, ground) in GROUNDS {
        grid.marked(mark).iter().for_each(|&square| field.set(square, ground));
    }
    Ok(Arena {
        name: head.required(HeadField::Name, |line| line.text(30))?,
        about: head.required(HeadField::About, |line| line.text(200))?,
        map: head.required(HeadField::On, |line| reference(maps, "a map", line))?,
        is_master: head.switch(HeadField::Master)?,
        style,
        floor: tile(HeadField::Floor, styled.map(|it| it.field_floor))?,
        wall: tile(HeadField::Wall, styled.map(|it| it.field_wall))?,
        field,
        fittings: Vec::new(),
        scenery: Vec::new(),
        start: Start::Formed(Field::CENTRE),
        facing: Direction::North,
        troops: Vec::new(),
        givens: Vec::new(),
        plot: Arc::default(),
    })
}

/// Reads any ground but a door, which only a map has.
pub(super) fn ground(line: &mut Line) -> Parsed<Ground> {
    line.convert("one of open, wall, gap, water, lava, rough, cover", |word| {
        Ground::from_word(word).filter(|it| !matches!(it, Ground::Door | Ground::SecretDoor))
    })
}

/// Reads `DIRECTION PLACES`.
fn start(grid: &Grid, line: &mut Line) -> Parsed<(Direction, Start)> {
    let facing = line.keyword()?;
    let squares = line.one_or_more(|line| grid.place(line))?;
    match squares[..] {
        [centre] => Ok((facing, Start::Formed(centre))),
        _ if BTreeSet::from_iter(&squares).len() == PARTY_SIZE && squares.len() == PARTY_SIZE => {
            Ok((facing, Start::Apart(squares)))
        }
        _ => {
            Err(line.error("expected the middle of the formation, or a square for each of the six"))
        }
    }
}

/// The party must have ground to stand on, and a way to flee by, whatever the story has done.
fn check_start(arena: &Arena, line: &Line) -> Parsed<()> {
    let mut field = arena.field.clone();
    let fitted =
        arena.fittings.iter().filter(|(it, ground, _)| it.0.is_empty() || !ground.is_passable());
    for (_, ground, squares) in fitted {
        squares.iter().for_each(|&square| field.set(square, *ground));
    }
    let posts =
        (0..FORMATION_SIZE).map(|place| arena.start.post(place.into(), place, arena.facing));
    let posts = Vec::from_iter(posts);
    if let Some(post) = posts.iter().find(|&&post| !field.is_passable(post)) {
        return Err(line.error(format!("no one can stand on {post}")));
    }
    let has_way_out = posts.iter().any(|&post| field.has_way_out(post));
    has_way_out
        .then_some(())
        .ok_or_else(|| line.error("no way leads from here to the field's edge"))
}

/// Reads `MONSTER PLACES [if CONDITION]`.
fn troops(
    arena: &mut Arena,
    scope: &Scope,
    grid: &Grid,
    side: Side,
    line: &mut Line,
) -> Parsed<()> {
    let (kind, squares) = (scope.monster(line)?, grid.places(line)?);
    let requirement = scope.condition_after("if", arena.map, line)?;
    arena
        .troops
        .extend(squares.into_iter().map(|at| (requirement.clone(), Troop { side, kind, at })));
    let limit = FIGHTER_LIMIT - PARTY_SIZE;
    if arena.troops.len() > limit {
        return Err(line.error(format!("an arena begins with at most {limit} monsters and things")));
    }
    Ok(())
}

/// Reads `GROUND FOLDER NAME [size N] PLACES [if CONDITION]`.
fn scenery(scope: &Scope, map: Id<Map>, grid: &Grid, line: &mut Line) -> Parsed<Scenery> {
    Ok(Scenery {
        ground: ground(line)?,
        art: scope.art(line)?,
        size: if line.eat("size") { line.number(1..=SCENERY_SIZE_LIMIT)? } else { 1 },
        corners: Vec::from_iter(grid.places(line)?),
        shown: scope.condition_after("if", map, line)?,
    })
}
