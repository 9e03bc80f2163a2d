//! The sections that a save has.

use super::container::{
    Found, Group, Section, Single, seal_sections, write_nest, write_section, write_unless_empty,
};
use super::depths::{
    AppearanceRecord, ArticleRecord, BandRecord, CarriedRecord, ConditionRecord, DelveRecord,
    DueRecord, FeatureRecord, FloorRecord, FormRecord, GiftRecord, HeapRecord, LearntRecord,
    LyingRecord, PetRecord, PickingRecord, PracticeRecord, SaleRecord, SurveyRecord,
    SurvivorRecord, TroopRecord, VocationRecord, VowRecord,
};
use super::group::{present, sections};
use super::records::{
    AllyRecord, BorderRecord, CharacterRecord, ChartRecord, EaseRecord, GameRecord, HeadRecord,
    ItemRecord, ModRecord, NoteRecord, OrdersRecord, PlaythroughRecord, SpellRecord, TrapRecord,
};
use super::scene::{
    ArenaRecord, BattleRecord, ChestRecord, CloudRecord, ConsequenceRecord, FighterRecord,
    FoeGiftRecord, LineRecord, MomentRecord, MonsterRecord, SquareRecord, StoryRecord, UnderRecord,
    WarningRecord,
};
use crate::game::PARTY_SIZE;
use crate::save::flaw::{Blame, Checked};

impl Single for HeadRecord {}
impl Single for GameRecord {}
impl Single for MomentRecord {}

sections! {
    /// Everything in a save, with ids still as numbers.
    Sections, Changes;
    /// Exactly one.
    b"HEAD" head: HeadRecord,
    /// Exactly one.
    b"GAME" game: GameRecord,
    /// Exactly six, in marching order. Outside a scene, one at least can act or will come round.
    b"CHAR" party: [CharacterRecord; PARTY_SIZE],
    /// Items for which no pack had room. None is readied.
    b"ITEM" bundle: Vec<ItemRecord>,
    /// The lights and spells that are on the whole party.
    b"BLES" blessings: Vec<SpellRecord>,
    /// The ids of the story flags that are set.
    b"FLAG" flags: Vec<u16>,
    /// The ids of the notepad's clues, in the order found.
    b"CLUE" clues: Vec<u16>,
    /// The ids of the monsters in the bestiary.
    b"MONS" bestiary: Vec<u16>,
    /// One for each map that the party has seen or changed.
    b"MAPS" charts: Vec<ChartRecord>,
    /// Walls and doors that differ from their map's.
    b"EDGE" edges: Vec<BorderRecord>,
    /// Traps that have been spotted, disarmed or sprung.
    b"TRAP" traps: Vec<TrapRecord>,
    /// The player's notes on the maps.
    b"NOTE" notes: Vec<NoteRecord>,
    optional:
    /// One at most. A save without it is a playthrough by itself.
    b"PLAY" playthrough: Option<PlaythroughRecord>,
    /// One if the game was saved with `--roms`.
    b"WITH" made_with: Option<ModRecord>,
    /// Exactly one in a game that has generated floors, and otherwise one at most.
    b"DELV" delve: Option<DelveRecord>,
    /// The kinds of item that are still unknown.
    b"GUIS" guises: Vec<AppearanceRecord>,
    /// The ids of the artifacts that have been made.
    b"ARTI" artifacts: Vec<u16>,
    /// The ids of the unique monsters that have been placed, and of other kinds that are wiped out.
    b"UNIQ" uniques: Vec<u16>,
    /// One for each member who follows a calling.
    b"CALL" vocations: Vec<VocationRecord>,
    /// The blows that those have landed with each kind of weapon.
    b"ARMS" practice: Vec<PracticeRecord>,
    /// The spells that they have learnt, in the order of learning.
    b"LERN" memory: Vec<LearntRecord>,
    /// The members' conditions.
    b"COND" conditions: Vec<ConditionRecord>,
    /// Intrinsics acquired, up to 999 each. Those of race, level, form and gear are not stored.
    b"GIFT" gifts: Vec<GiftRecord>,
    /// One for each member who wears another shape.
    b"FORM" forms: Vec<FormRecord>,
    /// Items in packs, after any in `CHAR`. With a calling, the whole pack is here.
    b"PACK" packs: Vec<CarriedRecord>,
    /// Items in the bundle, after any in `ITEM`.
    b"BNDL" articles: Vec<ArticleRecord>,
    /// One for each generated floor in `MAPS`. Its doors are in `EDGE`, and all else is wall.
    b"FLOR" floors: Vec<FloorRecord>,
    /// One for each map on which anything is mapped, lit or owed.
    b"SURV" surveys: Vec<SurveyRecord>,
    /// Stairs, altars, traps and the like, by their ids in `roms/depths/fixtures/`.
    b"FIXT" fixtures: Vec<FeatureRecord>,
    /// The squares of set pieces, by their ids in `roms/depths/set-pieces/`.
    b"ROOM" rooms: Vec<FeatureRecord>,
    /// The squares on which something lies.
    b"HEAP" heaps: Vec<HeapRecord>,
    /// The items in those heaps, oldest first.
    b"LOOT" loot: Vec<LyingRecord>,
    /// The squares on which a band stands.
    b"LURK" lurkers: Vec<BandRecord>,
    /// The monsters of those bands, the chief kind first. Every band has some.
    b"BAND" troops: Vec<TroopRecord>,
    /// The party's allies, up to 4, in the order in which they joined.
    b"ALLY" allies: Vec<AllyRecord>,
    /// The standing orders of those members who have any.
    b"ORDR" orders: Vec<OrdersRecord>,
    /// The ids of the monsters whose figures are known.
    b"STUD" studied: Vec<u16>,
    /// One if the fights are not of the standard difficulty.
    b"EASE" ease: Option<EaseRecord>,
    /// The party's pets, up to 3, in the order in which they came.
    b"PETS" pets: Vec<PetRecord>,
    /// The monsters of a band that have fought already, and keep their wounds.
    b"HURT" survivors: Vec<SurvivorRecord>,
    /// One for each member who is crowned, in debt to a god, or turned to another side for now.
    b"VOWS" vows: Vec<VowRecord>,
    /// One for each member whose mana has been changed for good, who has something to choose, or who is down.
    b"DUES" dues: Vec<DueRecord>,
    /// What has been bought in town since the last delivery.
    b"SOLD" sold: Vec<SaleRecord>,
    /// The sorts of item for which the player has changed what is picked up.
    b"PICK" pickup: Vec<PickingRecord>,
    nests:
    /// The [scene](#a-scene) that the game is in the middle of, if any.
    b"SCEN" scene: Scene,
}

sections! {
    /// What a game is in the middle of.
    #[derive(Default)]
    Scene;
    /// Exactly one.
    b"WAIT" moment: MomentRecord,
    optional:
    /// What the message window says, and has yet to say.
    b"TEXT" lines: Vec<LineRecord>,
    /// The story event under way, if any.
    b"STOR" story: Option<StoryRecord>,
    /// The chest that monsters have left, if any.
    b"CHST" chest: Option<ChestRecord>,
    /// The items in it.
    b"TRES" treasure: Vec<ArticleRecord>,
    /// The monsters of an encounter, or the fighters after the first six.
    b"FOES" monsters: Vec<MonsterRecord>,
    /// The intrinsics that those have acquired.
    b"BOON" boons: Vec<FoeGiftRecord>,
    /// Exactly one in a battle.
    b"BATL" battle: Option<BattleRecord>,
    /// The six members, and then one for each of `FOES`.
    b"FGHT" fighters: Vec<FighterRecord>,
    /// All the conditions of the fighters.
    b"UNDR" under: Vec<UnderRecord>,
    /// One if the battle is in an arena.
    b"AREN" arena: Option<ArenaRecord>,
    /// The arena's switches that are set, each by the order in which its file first names them.
    b"SWIT" switches: Vec<u16>,
    /// Its cues that have been played and are not ready again, by their order.
    b"CUES" spent: Vec<u16>,
    /// Its warnings that have yet to fall.
    b"WARN" warnings: Vec<WarningRecord>,
    /// The burning clouds on the field.
    b"CLOU" clouds: Vec<CloudRecord>,
    /// The glyphs on it.
    b"GLYP" glyphs: Vec<SquareRecord>,
    /// The ids of the items that lay underfoot when the battle began.
    b"FOOT" underfoot: Vec<u16>,
    /// What is to be done when it ends, in order.
    b"THEN" consequences: Vec<ConsequenceRecord>,
    nests:
    /// In a battle, the members as they are now. The outer sections have them as they came to it.
    b"FRAY" fighting: Changes,
    /// The last moment at which the party was free.
    b"PREV" before: Changes,
}

impl Sections {
    /// Checks the seal, but reads no other section.
    pub fn head_of(bytes: &[u8]) -> Checked<HeadRecord> {
        Found::split(bytes)?.take(*b"HEAD")
    }

    pub fn from_bytes(bytes: &[u8]) -> Checked<Self> {
        Found::split(bytes)?.into_group()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        seal_sections(&self.contents())
    }

    /// The sections without their seal.
    pub fn contents(&self) -> Vec<u8> {
        let mut contents = Vec::new();
        self.write(&mut contents);
        contents
    }
}
