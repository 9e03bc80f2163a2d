//! Bringing characters from other games onto the roster: picking the file, and looking them over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::recruiting::draw_candidate;
use super::roster::{ROWS, row};
use crate::content::Colour;
use crate::game::Mood;
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::save::ROSTER_LIMIT;
use crate::save::import::{
    Arrival, Entry, Footing, Found, Guest, Layout, browse, gather, gather_uploads, receive,
};
use crate::screens::canvas::{VIEW, WIDE};
use crate::screens::widgets::{List, Typing, level_and_class};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::text::{Parsed, terminal};

const FILES: Rect = Rect { y: 44, height: 288, ..WIDE };
const NOTES: Rect = Rect::new(16, 184, 320, 160);
const GUESTS: Rect = Rect { height: 128, ..ROWS };
const PATH_LIMIT: usize = 250;
const NAME_COLUMNS: usize = 40;
const TYPED_COLUMNS: usize = 68;
const ERRORS_SHOWN: usize = 2;

pub(super) struct FilePicker {
    layouts: Vec<Layout>,
    folder: PathBuf,
    /// The first is the folder above.
    entries: Vec<Entry>,
    list: List,
    typing: Option<Typing>,
}

/// The end of a text that is too long.
fn tail(text: &str, columns: usize) -> String {
    let text = terminal::escaped(text);
    text.chars().skip(text.chars().count().saturating_sub(columns)).collect()
}

impl FilePicker {
    pub fn new(session: &Session) -> Response<Self> {
        let layouts = Layout::known(&session.content)?;
        let mut picker = Self {
            layouts,
            folder: PathBuf::new(),
            entries: Vec::new(),
            list: List::default(),
            typing: None,
        };
        picker.enter(Path::new("."))?;
        Ok(picker)
    }

    fn enter(&mut self, folder: &Path) -> Response<()> {
        let folder = std::path::absolute(folder)?;
        let above = Entry { path: folder.parent().unwrap_or(&folder).into(), game: None };
        self.entries = [vec![above], browse(&folder, &self.layouts)?].concat();
        (self.folder, self.list, self.typing) = (folder, List::default(), None);
        Ok(())
    }

    fn open(&mut self, session: &mut Session, path: &Path) -> Response {
        if path.is_dir() {
            self.enter(path).map(|()| Flow::Stay)
        } else {
            self.look_over(session, path)
        }
    }

    fn look_over(&self, session: &mut Session, path: &Path) -> Response {
        Ok(look_over(session, gather(path, &self.layouts)))
    }
}

/// The same for files that the host has let the player pick.
pub(in crate::screens) fn look_over_uploads(
    session: &mut Session,
    files: &BTreeMap<String, Vec<u8>>,
) -> Response {
    let gathered = gather_uploads(files, &Layout::known(&session.content)?);
    if gathered.is_empty() {
        return Err("Those files hold no characters of a game that is known.".into());
    }
    Ok(look_over(session, gathered))
}

fn look_over(session: &mut Session, gathered: Vec<Parsed<Found>>) -> Flow {
    let footing = Footing::Seasoned;
    let guests = welcome(session, gathered, footing);
    if guests.is_empty() {
        Flow::Stay
    } else {
        Flow::open(Guests { guests, footing, list: List::default() })
    }
}

fn welcome(session: &mut Session, gathered: Vec<Parsed<Found>>, footing: Footing) -> Vec<Guest> {
    let (guests, errors) = receive(gathered, footing, &session.content.world);
    errors.iter().take(ERRORS_SHOWN).for_each(|it| session.tell(Mood::Bad, &it.to_string()));
    guests
}

impl Screen for FilePicker {
    fn name(&self, _: &Session) -> ScreenName {
        if self.typing.is_some() { ScreenName::Entry } else { ScreenName::Import }
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        match (&mut self.typing, input) {
            (Some(_), Input::Key(Key::Esc)) => self.typing = None,
            (Some(typing), Input::Key(Key::Enter)) => {
                let path = self.folder.join(typing.text.trim());
                return self.open(session, &path);
            }
            (Some(typing), _) => typing.handle(input, PATH_LIMIT)?,
            (None, _) if input.is_letter('t') => self.typing = Some(Typing::default()),
            (None, _) if input.is_letter('a') => return self.look_over(session, &self.folder),
            (None, _) => match self.list.handle(input, self.entries.len()) {
                Some(row) => return self.open(session, &self.entries[row].path.clone()),
                None => return Ok(Flow::close_on_esc(input)),
            },
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        canvas.wide(session, &tail(&self.folder.to_string_lossy(), WIDE.columns() - 2));
        let rows = self.entries.iter().enumerate().map(|(index, Entry { path, game })| {
            let name =
                tail(&path.file_name().unwrap_or_default().to_string_lossy(), NAME_COLUMNS - 2);
            match game {
                _ if index == 0 => (Colour::Cyan, "The folder above".into()),
                Some(game) => (Colour::White, format!("{name:<NAME_COLUMNS$}{game}")),
                None => (Colour::Grey, format!("{name}/")),
            }
        });
        self.list.draw(canvas, FILES, rows);
        let games =
            Vec::from_iter(self.layouts.iter().filter_map(|it| it.game.as_deref())).join(", ");
        canvas.advice(session, &format!("Find a saved game of: {games}."));
        match &self.typing {
            Some(typing) => {
                Typing { text: tail(&typing.text, TYPED_COLUMNS) }.draw(canvas, "Path:")
            }
            None => canvas.hints(&[
                ("Enter", "open"),
                ("A", "all in this folder"),
                ("T", "type a path"),
                ("Esc", "back"),
            ]),
        }
    }
}

struct Guests {
    guests: Vec<Guest>,
    footing: Footing,
    list: List,
}

impl Guests {
    fn admit(&mut self, session: &mut Session, index: usize) -> Response {
        let (mut roster, character) = (session.roster()?, &self.guests[index].arrival.character);
        if roster.iter().any(|it| it.is_called(&character.name)) {
            return Err(format!("The roster has someone called {} already.", character.name).into());
        } else if roster.len() >= ROSTER_LIMIT {
            return Err(
                format!("The roster is full, at {ROSTER_LIMIT}. Delete someone first.").into()
            );
        }
        roster.push(character.clone());
        session.store.save_roster(&roster, &session.content.world)?;
        session.tell(Mood::Good, &format!("{} joins the roster.", character.name));
        self.guests.remove(index);
        Ok(if self.guests.is_empty() { Flow::Close } else { Flow::Stay })
    }
}

impl Screen for Guests {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Import
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        session.log.clear_window();
        if input.is_letter('l') {
            self.footing = match self.footing {
                Footing::Afresh => Footing::Seasoned,
                Footing::Seasoned => Footing::Afresh,
            };
            let found = self.guests.drain(..).map(|it| Ok(it.found)).collect();
            self.guests = welcome(session, found, self.footing);
        }
        match self.list.handle(input, self.guests.len()) {
            Some(index) => self.admit(session, index),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (title, other) = match self.footing {
            Footing::Afresh => ("Starting Afresh", "keep their levels"),
            Footing::Seasoned => ("Keeping Their Levels", "start afresh"),
        };
        canvas.stage(session);
        canvas.heading(VIEW, title);
        self.list.draw(
            canvas,
            GUESTS,
            self.guests.iter().map(|it| (Colour::Grey, row(&it.arrival.character))),
        );
        if let Some(Arrival { character, notes }) =
            self.list.pick(&self.guests).map(|it| &it.arrival)
        {
            draw_candidate(session.rules(), canvas, character, level_and_class(character));
            canvas.rule(Rect { y: NOTES.y - 4, ..VIEW });
            canvas.paragraph(NOTES, &notes.join(" "), Colour::Cyan);
            let pack =
                Vec::from_iter(character.pack.items().iter().map(|it| it.name(session.rules())));
            canvas.advice(session, &format!("Carries: {}.", pack.join(", ")));
        }
        canvas.hints(&[
            ("↑↓", "character"),
            ("Enter", "add to roster"),
            ("L", other),
            ("Esc", "back"),
        ]);
    }
}
