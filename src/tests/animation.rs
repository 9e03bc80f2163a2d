//! Pictures that move, and what must not move with them.

use strum::VariantArray;

use super::depths::fixture::{Furnish, MIDDLE, equipped, game, hero};
use super::depths::play::AHEAD;
use super::fixture::{Rig, Variant};
use super::views::{play, showing};
use crate::content::art::{ArtKind, Cycle, Held, Posture};
use crate::content::{Content, Files, Looks};
use crate::game::{Border, Edge, Game, Temper};
use crate::gfx::{Display, Figure, Page, Rect, bitmap};
use crate::machine::{Machine, Setup};
use crate::rules::{Class, Direction};
use crate::screens::Likeness;
use crate::{Frame, Key};

const BAT: &str = "mirror\nlimb wing about 20,20\nline 20,20 4,20 red\nend\nend\n\
    limb tongue hidden\nline 24,30 green\nend\n\
    pose flap wing turn 90\npose rude like flap tongue show\ncycle idle rest 2 flap 1";

fn looks() -> Looks {
    Looks::load(&Files::open(None).unwrap()).unwrap()
}

fn room() -> Game {
    game(1, 3, hero("valkyrie", 5))
}

fn meeting(game: Game) -> Machine {
    let mut machine = showing(&game.with_band(AHEAD, "goblin", Temper::Awake));
    play(&mut machine, "key m Up");
    machine
}

/// The frames of the next few seconds, without repeats.
fn film(machine: &mut Machine) -> Vec<Frame> {
    let mut frames = vec![machine.frame().clone()];
    for _ in 0..4 * Machine::TICK_RATE {
        machine.tick();
        frames.push(machine.frame().clone());
    }
    frames.dedup();
    frames
}

fn with_option(mut machine: Machine, line: &str) -> Machine {
    machine.plant("options.txt", line.into());
    machine
}

#[test]
fn a_pose_moves_a_mirrored_limb_on_both_sides_and_shows_a_hidden_one() {
    let variant = Variant::new();
    let content = variant.write("art/monsters/goblin.txt", BAT).content();
    let gallery = &content.looks.gallery;
    let art = gallery.find(ArtKind::Monsters, "goblin").unwrap();
    let motion = &gallery.label(art).motion;
    let tips = |name| {
        let posture = Posture { pose: motion.find(name), ..Posture::default() };
        let shapes = gallery.posed(art, posture).unwrap().shapes;
        Vec::from_iter(
            shapes.iter().filter_map(|it| it.points.last()).map(|it| (it.x.round(), it.y.round())),
        )
    };
    assert_eq!(tips("rest"), [(4.0, 20.0), (44.0, 20.0)]);
    assert_eq!(tips("rude"), [(20.0, 4.0), (28.0, 4.0), (24.0, 30.0)]);
    let cycle = [0, 1, 2, 3, 5].map(|time| motion.pose_at(Cycle::Idle, time).is_some());
    assert_eq!(cycle, [false, false, true, false, true]);
    assert!(motion.find("fall").is_some(), "it has the stock poses too");
}

#[test]
fn a_mistake_in_a_pose_names_its_line() {
    let many: String = (0..31).map(|it| format!("pose p{it} wing hide\n")).collect();
    for (lines, cause) in [
        (
            "pose wave hand turn 5",
            "goblin.txt:12: expected a limb that is drawn above, found `hand`",
        ),
        ("cycle idle wave 2", "goblin.txt:12: expected `rest`, or a pose that is defined above"),
        ("cycle idle flap 0", "goblin.txt:12: expected a number from 1 to 600"),
        ("pose rest wing hide", "goblin.txt:12: `rest` is the drawing as it is"),
        (&many, "goblin.txt:42: more than 32 poses"),
    ] {
        let variant = Variant::new();
        let error =
            variant.write("art/monsters/goblin.txt", &format!("{BAT}\n{lines}")).try_load().err();
        assert!(error.as_ref().is_some_and(|it| it.to_string().contains(cause)), "{error:?}");
    }
}

#[test]
fn a_patched_picture_is_the_same_as_one_drawn_whole() {
    let (looks, area) = (looks(), Rect::new(8, 8, 112, 112));
    let mut display = Display::new();
    for art in looks.gallery.of_kind(ArtKind::Pictures) {
        for (pose, name) in looks.gallery.label(art).motion.poses().take(2) {
            let figure = Figure {
                posture: Posture { pose: Some(pose), ..Posture::default() },
                ..Figure::new(art, area)
            };
            let mut page = Page::default();
            page.figure(figure);
            display.show(&looks, page);
            let (whole, shown) = (bitmap(&looks.gallery, figure), display.frame().indices());
            let is_same = area.points().all(|at| {
                whole.get(at).unwrap_or_default() as u8 == shown[(at.y * 640 + at.x) as usize]
            });
            assert!(is_same, "{} in {name}", looks.gallery.file(art).stem());
        }
    }
}

#[test]
fn a_meeting_moves_the_same_way_after_each_key_and_the_game_does_not() {
    let mut machine = meeting(room());
    let (state, first) = (machine.state_json(), film(&mut machine));
    assert!(first.len() > 2);
    assert_eq!(machine.state_json(), state);
    machine.settle();
    assert!(film(&mut machine) == first);
}

#[test]
fn nothing_moves_when_it_is_turned_off_or_the_window_is_behind() {
    assert_eq!(film(&mut with_option(meeting(room()), "animation off")).len(), 1);
    let mut behind = meeting(room());
    behind.set_watched(false);
    assert_eq!(film(&mut behind).len(), 1);
}

#[test]
fn firelight_flickers_only_if_flashes_are_allowed() {
    let palettes = |option| {
        let mut machine = with_option(showing(&room()), option);
        play(&mut machine, "key e");
        let mut palettes = Vec::from_iter(film(&mut machine).iter().map(|it| *it.palette()));
        palettes.dedup();
        palettes.len()
    };
    assert!(palettes("flashes on") > 10 && palettes("flashes off") == 1);
}

#[test]
fn a_step_a_turn_and_a_door_are_shown_on_the_way_and_hold_up_no_key() {
    let town = || {
        let mut machine = Machine::new(&Setup::default()).unwrap();
        machine.quick_start();
        machine
    };
    for (name, key, ticks, mut machine) in [
        ("mid-turn", Key::Right, 0, town()),
        ("mid-step", Key::Up, 0, showing(&room())),
        (
            "mid-door",
            Key::Up,
            3,
            showing(&room().with_chart(|chart| {
                _ = chart.edges.insert(Border::of(MIDDLE, Direction::North), Edge::Door)
            })),
        ),
    ] {
        play(&mut machine, "key m");
        let before = machine.session().game.state().place;
        machine.tap(key);
        assert_ne!(machine.session().game.state().place, before);
        (0..ticks).for_each(|_| machine.tick());
        let between = machine.frame().clone();
        between.check_snapshot(format!("tests/snapshots/{name}.png")).unwrap();
        machine.settle();
        assert!(*machine.frame() != between);
    }
}

#[test]
fn a_meeting_in_the_dark_is_dark() {
    meeting(room().in_the_dark())
        .frame()
        .check_snapshot("tests/snapshots/meeting-dark.png")
        .unwrap();
}

#[test]
fn every_icon_shows_the_weapon_that_is_readied() {
    let content = Content::load(None).unwrap();
    let (gallery, area) = (&content.looks.gallery, Rect::new(0, 0, 48, 48));
    let depths = super::depths::fixture::rules();
    let armed =
        |key| Likeness::of(depths, &equipped(hero("knight", 1), &[key])).figure(gallery, area);
    assert!(
        bitmap(gallery, armed("mace")).values() != bitmap(gallery, armed("long-sword")).values()
    );
    for rules in [&content.world.rules, depths] {
        for (_, icon) in rules.icons.iter() {
            let shapes = |held| {
                gallery
                    .posed(icon.art, Posture { held, ..Posture::default() })
                    .unwrap()
                    .shapes
                    .len()
            };
            let arms = gallery.find(ArtKind::Arms, "weapon").unwrap();
            assert!(
                shapes(Held::Arms(arms)) > shapes(Held::Nothing),
                "{}",
                gallery.file(icon.art).stem()
            );
        }
    }
}

#[test]
fn each_class_has_twelve_icons_each_person_a_face_and_each_door_opens() {
    let content = Content::load(None).unwrap();
    let gallery = &content.looks.gallery;
    for class in Class::VARIANTS {
        assert!(
            content.world.rules.icons.iter().filter(|(_, it)| it.classes.contains(class)).count()
                >= 12,
            "{class}"
        );
    }
    for person in gallery.of_kind(ArtKind::People) {
        let talks =
            gallery.face_of(person).is_some_and(|it| gallery.label(it).motion.has(Cycle::Talk));
        assert!(talks, "{}", gallery.file(person).stem());
    }
    for style in &content.looks.styles {
        assert!(gallery.label(style.door).motion.find("open").is_some(), "{}", style.name);
    }
}
