//! A golden picture of every screen, in `tests/snapshots/`.
//! `FREEDOM_ACCEPT=1 cargo test` takes new ones: look at them before you commit them.

use freedom::{Machine, Setup};

use crate::{ESCAPE, play, played, state, toured};

/// These go on by themselves or need a scene set, so the crate's own tests take their pictures.
const STAGED_SCREENS: [&str; 3] = ["walk", "rest", "boon"];

/// Where a snapshot's script starts.
#[derive(Clone, Copy)]
enum Start {
    Title,
    Cell,
    Market,
    /// `tests/fixtures/tour`, where `say WORDS` calls up a screen.
    Tour,
    /// The town above The Depths.
    Downgate,
    /// The hall of `tests/fixtures/shaft`.
    Hall,
    /// The same, where the first key picks a sight, and whatever is told on the way is read.
    Shaft,
}

impl Start {
    fn play(self, script: &str) -> Machine {
        let built_in = |opening: &str| played(&Setup::default(), &format!("{opening};{script}"));
        match self {
            Self::Title => built_in("seed 1"),
            Self::Cell => built_in("start search"),
            Self::Market => built_in(&format!("start search;{ESCAPE}")),
            Self::Tour => toured(script),
            Self::Downgate => built_in("seed 1;start depths"),
            Self::Hall => {
                let mut setup = Setup::default();
                setup.roms = Some("tests/fixtures/shaft".into());
                played(&setup, &format!("start depths;{script}"))
            }
            Self::Shaft => {
                let mut machine = Self::Hall.play("key l");
                for step in script.split(';') {
                    play(&mut machine, step);
                    while state(&machine)["screen"] == "more" {
                        play(&mut machine, "key Enter");
                    }
                }
                machine
            }
        }
    }
}

fn check(name: &str, screen: &str, mut machine: Machine) {
    assert_eq!(state(&machine)["screen"], screen);
    let golden = format!("tests/snapshots/{}.png", name.replace('_', "-"));
    machine.frame().check_snapshot(golden).unwrap_or_else(|error| panic!("{error}"));
}

/// Makes a test of each row: the picture, the screen that it must show, and the way there.
macro_rules! snapshots {
    ($($name:ident: $screen:literal from $start:ident $script:literal,)*) => {
        const PICTURED_SCREENS: &[&str] = &[$($screen),*];
        $(
            #[test]
            fn $name() {
                check(stringify!($name), $screen, Start::$start.play($script));
            }
        )*
    };
}

snapshots! {
    title: "title" from Title "",
    main_menu: "main-menu" from Title "key Enter",
    exit: "confirm" from Title "key Enter Esc",
    about: "reader" from Title "key Enter a",
    options: "options" from Title "key Enter o Down",
    manual: "manual" from Title "key Enter v",
    manual_chapter: "reader" from Title "key Enter v Down Down Enter PageDown",
    creation_race: "creation" from Title "key Enter n Right Right",
    creation_roll: "creation" from Title "key Enter n e",
    creation_name: "entry" from Title "key Enter n e k m; type Zoë",
    creation_icon: "creation" from Title
        "key Enter n e k m; type Zoë; key Enter Down Right Right Right",
    creation_summary: "creation" from Title
        "key Enter n e k m; type Zoë; key Enter Down Right Right Right Enter",
    form_party: "form-party" from Title
        "key Enter n e k m; type Zoë; key Enter Enter Enter f Enter Enter Enter",
    delete: "delete-character" from Title "key Enter d Down",
    opening: "opening" from Title "key Enter q Enter",
    depths: "depths" from Title "key Enter t d",
    depths_seed: "entry" from Title "key Enter t s; type 1234",
    make_party: "make-party" from Title
        "key Enter t m r m Down Enter f d k; type Zoë; key Enter Enter r",
    import: "import" from Title "key Enter i t; type tests/fixtures/1.TPW; key Enter",
    guests: "make-party" from Title "key Enter t m g",
    calling: "calling" from Title "key Enter t m m Down Down Down",
    novice: "novice" from Title "key Enter t m m Up Enter f e k; type Zoë; key Enter",
    tombstone: "tombstone" from Shaft "key e l q q q q q q Enter",
    plaque: "tombstone" from Shaft "key e w Enter Esc",
    hall_of_fame: "hall-of-fame" from Shaft "key e w Esc Esc Esc t d q Esc l e l q q q q q q Esc Esc",

    cell: "adventure" from Cell "",
    help: "reader" from Cell "key F1",
    conversation: "story" from Cell "key m Up",
    sheet: "sheet" from Cell "key Down Down v",
    items: "items" from Cell "key Down v i Down Down",
    trade: "pick-member" from Cell "key 3 v i End t",
    spells: "spells" from Cell "key 6 c",
    camp: "camp" from Cell "key e",
    street_camp: "camp" from Market "key e",
    order: "order" from Cell "key e a 2 Down",
    formation: "formation" from Cell "key e c 6 Down",
    distribute: "distribute" from Cell "key e d Down 4",
    colour_blind: "adventure" from Cell "key F3 Up Up Up Right Esc",
    monochrome: "adventure" from Cell "key F3 Up Up Up Left Esc",

    market: "move" from Market "",
    street: "move" from Market "key Left Up Up Right Up Left",
    automap: "map" from Market
        "key Left Up Up Right Up Left Up n Left Up Left Up n Left Up Left Up Up Up Tab",
    log: "reader" from Market "key F2",
    save: "save" from Market "key e s 2 s Down",
    load: "load" from Market "key F5 e s 1 l",

    armoury: "shop" from Tour "say armoury",
    blacksmith: "shop" from Tour "say blacksmith; key y",
    general_store: "shop" from Tour "say general store; key y",
    buy: "buy" from Tour "say blacksmith; key y b Down Down",
    sell: "sell" from Tour "say general store; key y 3 s",
    bank: "entry" from Tour "say bank; key d; type 100",
    temple: "confirm" from Tour "say ruin; key Enter; say temple; key h",
    training_hall: "shop" from Tour "say riches; key Enter; say training hall; key y",
    improve: "improve" from Tour "say riches; key Enter; say training hall; key y t Down",
    inn: "shop" from Tour "say inn",
    rest_time: "rest-time" from Tour "say inn; key y r",
    inn_by_night: "camp" from Tour "say inn; key y r Up Up Up Up Up Up Enter",
    tavern: "shop" from Tour "say tavern; key m",
    magic_store: "shop" from Tour "say magic store; key i",
    notepad: "reader" from Tour "say tavern; key m l e n",

    choice: "choice" from Tour "say talk; key Enter Down",
    question: "entry" from Tour "say talk; key Enter 1; type a key",
    volunteer: "pick-member" from Tour "say talk; key Enter 2",
    more: "more" from Tour "say ruin",
    door: "door" from Tour "key m Left Up",
    trap: "trap" from Tour "key s m Right Up",
    chest: "chest" from Tour "say chest",
    dark: "adventure" from Tour "say cellar",
    lantern: "adventure" from Tour "say cellar; key 6 v i End u Esc Esc 3 c m Enter",
    blessings: "reader" from Tour "say cellar; key 3 c m Enter c l Enter e m",
    wilderness: "adventure" from Tour "say outside",
    rain: "adventure" from Tour "say inn; key y r Down Down Down Down Down Down Left Up Up Up Enter x; say outside",
    wilderness_map: "map" from Tour "say outside; key Tab",
    wilderness_camp: "confirm" from Tour "say outside; key e r",
    journal: "journal" from Tour "say tavern; key m l j h",
    places: "places" from Market "key w",
    outfit: "outfit" from Tour "say riches; key Enter o",
    change_icon: "icon" from Cell "key v c",
    bearings: "reader" from Market "key b",
    victory: "ending" from Tour "say win",
    epilogue: "ending" from Tour "say win; key Enter",
    defeat: "ending" from Tour "say doom; key q q q q q q",

    downgate: "adventure" from Downgate "",
    pets: "pets" from Downgate "key f",
    pickup: "pickup" from Downgate "key k Down",
    stylus: "pick" from Downgate "key 6 n Down",
    book: "book" from Downgate "key 6 c Enter Down",
    depths_sheet: "sheet" from Downgate "key 3 v",
    traits: "reader" from Downgate "key 5 v t",
    depths_items: "items" from Downgate "key 6 i Down Down Down Down",
    ground: "ground" from Downgate "key 6 i End d d d Esc g Down",
    pick_item: "pick-item" from Downgate "key 4 i Down Down Down a",

    floor_shallow: "adventure" from Shaft "key s",
    floor_middling: "adventure" from Shaft "key m",
    floor_deep: "adventure" from Shaft "key d",
    floor_map: "map" from Shaft "key c; key Down",
    landing: "landing" from Shaft "key t; key Left",
    brink: "brink" from Hall "key m Right Up Left Up",
    battle_auras: "battle" from Shaft "key a; key e; key e; key e; key e",

    encounter: "encounter" from Tour "say cellar; key t m Up",
    battle: "battle" from Tour "say cellar; key t m Up a e e e e e e",
    battle_move: "battle-move" from Tour "say outside; key s m Up",
    battle_whole_field: "battle" from Tour "say horde; key Tab",
    battle_foes_beyond: "battle" from Tour "say horde",
    arena: "battle" from Tour "say arena",
    arena_whole_field: "battle" from Tour "say arena; key Tab",
    arena_goals: "reader" from Tour "say arena; key g",
    trials: "trials" from Tour "say laurels; key q Enter Esc b",
    look: "look" from Tour "say cellar; key t m Up a e e e e e e l",
    battle_dark: "battle" from Tour "say cellar; key m Up a",
    orders: "orders" from Tour "say fight; key o 2 q 6 m",
    aim: "aim" from Tour "say fight; key e e c s Enter",
    spoils: "spoils" from Tour "say fight; key q",
    bestiary: "bestiary" from Tour "say fight; key q Enter e b",
}

#[test]
fn every_screen_that_has_help_has_a_snapshot() {
    let help = include_str!("../../roms/manual/help.txt");
    let explained = help.lines().filter_map(|line| line.strip_prefix("help ")?.split(' ').next());
    let seen = [PICTURED_SCREENS, &STAGED_SCREENS, &["everywhere", "about"]].concat();
    let unseen: Vec<_> = explained.filter(|screen| !seen.contains(screen)).collect();
    assert!(unseen.is_empty(), "these screens have no snapshot: {unseen:?}");
}

#[test]
fn a_failure_leaves_the_frame_and_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let golden = folder.path().join("golden.png");
    let mut machine =
        played(&Setup::default(), &format!("start search;shot {};key Down", golden.display()));
    if std::env::var_os("FREEDOM_ACCEPT").is_none() {
        let message = machine.frame().check_snapshot(&golden).unwrap_err().to_string();
        for path in ["golden.actual.png", "golden.diff.png"].map(|name| folder.path().join(name)) {
            assert!(path.exists() && message.contains(path.to_str().unwrap()), "{message}");
        }
    }
}
