//! What every screen is: something that takes input, and draws.

use strum::{Display, VariantArray};

use super::{Canvas, Input, Session};
use crate::game::Reply;
use crate::hardware::keyboard::Key;
use crate::sound::Cue;

/// Where to go after an input.
pub(super) enum Flow {
    Stay,
    Open(Box<dyn Screen>),
    /// Opens a screen in place of this one.
    Swap(Box<dyn Screen>),
    Close,
    /// Closes everything down to the screen of the game's phase.
    Home,
    /// Closes everything, and starts again from this screen.
    Restart(Box<dyn Screen>),
    /// Leaves a finished game for the main menu.
    MainMenu,
    Quit,
}

impl Flow {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn swap(screen: impl Screen + 'static) -> Self {
        Self::Swap(Box::new(screen))
    }

    /// Closes the screen, unless the command was refused.
    pub fn close_after(command: Reply) -> Response {
        command?;
        Ok(Self::Close)
    }

    pub fn close_on_esc(input: Input) -> Self {
        if input == Input::Key(Key::Esc) { Self::Close } else { Self::Stay }
    }
}

/// An error is a refusal: the player is told why, and the screen stays.
pub(super) type Response<T = Flow> = Result<T, Box<dyn std::error::Error>>;

/// Whether a screen goes on by itself, and after how many ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Idle,
    /// Something is being shown, which a key skips.
    Showing(u32),
    /// A counted step is due, which a key interrupts.
    Stepping(u32),
}

/// The `screen` of a script's `state`, and the key of the screen's help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum ScreenName {
    Title,
    MainMenu,
    Creation,
    FormParty,
    DeleteCharacter,
    Import,
    Options,
    Manual,
    Reader,
    Depths,
    MakeParty,
    Calling,
    Novice,
    Opening,
    Ending,
    Tombstone,
    HallOfFame,
    Trials,
    Load,
    Save,
    Confirm,
    Entry,
    PickMember,
    More,
    Adventure,
    Move,
    Walk,
    Map,
    Places,
    Journal,
    Outfit,
    Pets,
    Pickup,
    Icon,
    Landing,
    Story,
    Choice,
    Door,
    Chest,
    Trap,
    Sheet,
    Improve,
    Items,
    Pick,
    Boon,
    PickItem,
    Ground,
    Brink,
    Spells,
    Book,
    Camp,
    Order,
    Formation,
    Distribute,
    RestTime,
    Rest,
    Bestiary,
    Shop,
    Buy,
    Sell,
    Encounter,
    Battle,
    BattleMove,
    Aim,
    Look,
    Orders,
    Spoils,
}

impl ScreenName {
    /// Whether the arrow keys move someone here, instead of a highlight.
    pub fn steers(self) -> bool {
        matches!(
            self,
            Self::Move | Self::BattleMove | Self::Formation | Self::Aim | Self::Map | Self::Landing
        )
    }
}

pub(super) trait Screen: Send {
    fn name(&self, session: &Session) -> ScreenName;

    fn input(&mut self, session: &mut Session, input: Input) -> Response;

    fn draw(&self, session: &Session, canvas: &mut Canvas);

    /// An overlay is drawn over the screen beneath it.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Catches up with the game, whenever this screen is on top after an input.
    fn refresh(&mut self, _session: &mut Session) {}

    fn pace(&self, _session: &Session) -> Pace {
        Pace::Idle
    }

    /// Goes on, when [`Screen::pace`] says that it is time.
    fn advance(&mut self, _session: &mut Session) -> Response {
        Ok(Flow::Stay)
    }

    /// `None` leaves the music to the screen beneath.
    fn music(&self, _session: &Session) -> Option<Cue> {
        None
    }
}
