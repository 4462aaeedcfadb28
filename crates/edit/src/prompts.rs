//! What the editor says to the designer, and asks of them. The window shows it; tests read and answer it.

use std::path::PathBuf;

use crate::Editor;

/// What to do once the designer has chosen.
pub type Then = Box<dyn FnOnce(&mut Editor)>;
/// What to do with the file that the designer chose.
pub type WithPath = Box<dyn FnOnce(&mut Editor, PathBuf)>;

/// A short message, shown in the viewport for a few seconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether something was refused or failed.
    pub is_error: bool,
}

/// A message with buttons: a dialog through [`Editor::ask`], or a banner through [`Editor::offer`].
pub struct Question {
    /// The heading. A banner replaces another that has the same one.
    pub title: String,
    /// The explanation.
    pub text: String,
    /// The buttons, the likeliest first. There is always a way to choose none.
    pub answers: Vec<(String, Then)>,
}

impl Question {
    /// A message with no buttons yet.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    /// Adds a button.
    pub fn answer(mut self, label: impl Into<String>, then: impl FnOnce(&mut Editor) + 'static) -> Self {
        self.answers.push((label.into(), Box::new(then)));
        self
    }

    /// Does what the button at `index` stands for.
    pub fn choose(self, index: usize, editor: &mut Editor) {
        if let Some((_, then)) = self.answers.into_iter().nth(index) {
            then(editor);
        }
    }
}

/// What a file dialog is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    /// A file that exists.
    Open,
    /// A file to write. Replacing one is confirmed first.
    Save,
    /// A folder, or a file with one of the extensions.
    Folder,
}

/// A request for a path.
pub struct FileChoice {
    /// The dialog's heading.
    pub title: String,
    /// What kind of path is wanted.
    pub purpose: FilePurpose,
    /// The extensions to list, without dots. A saved name with none of them gets the first.
    pub extensions: Vec<String>,
    /// The folder or file to begin at.
    pub start: PathBuf,
    /// What to do with the path.
    pub then: WithPath,
}

/// What only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Bring up the panel or dialog that has this title.
    Show(&'static str),
    /// Put the panels back where they first were.
    ResetLayout,
    /// Put text on the system clipboard.
    Copy(String),
    /// Read the system clipboard, and call [`Editor::clipboard_arrived`].
    Paste,
    /// Close the window. Unsaved work has been dealt with.
    Quit,
}

/// Everything that waits to be shown or answered.
#[derive(Default)]
pub struct Prompts {
    /// Messages that the window has not yet taken.
    pub notices: Vec<Notice>,
    /// Why the gesture in progress cannot go where the mouse is.
    pub refusal: Option<String>,
    /// Banners above the viewport.
    pub banners: Vec<Question>,
    /// The question in front of everything else.
    pub question: Option<Question>,
    /// The file dialog that the window has not yet opened.
    pub file: Option<FileChoice>,
    /// What waits for the clipboard's text.
    pub paste: Option<fn(&mut Editor, &str)>,
    /// Requests that the window has not yet carried out.
    pub requests: Vec<Request>,
}

impl Editor {
    /// Tells the designer something in passing.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.prompts.notices.push(Notice { text: text.into(), is_error: false });
    }

    /// Says why something was not done.
    pub fn refuse(&mut self, why: impl ToString) {
        self.prompts.notices.push(Notice { text: why.to_string(), is_error: true });
    }

    /// Asks in a dialog, which must be answered or dismissed.
    pub fn ask(&mut self, question: Question) {
        self.prompts.question = Some(question);
    }

    /// Shows a banner, which stays until it is answered or closed, or another map is opened.
    pub fn offer(&mut self, banner: Question) {
        self.withdraw(&banner.title);
        self.prompts.banners.push(banner);
    }

    /// Takes down the banner with this title, if it is up.
    pub fn withdraw(&mut self, title: &str) {
        self.prompts.banners.retain(|banner| banner.title != title);
    }

    /// Asks for a path, beginning at `start`.
    pub fn choose_file(
        &mut self,
        title: &str,
        purpose: FilePurpose,
        extensions: &[&str],
        start: PathBuf,
        then: impl FnOnce(&mut Editor, PathBuf) + 'static,
    ) {
        let extensions = extensions.iter().map(ToString::to_string).collect();
        self.prompts.file = Some(FileChoice { title: title.into(), purpose, extensions, start, then: Box::new(then) });
    }

    /// Calls `then` with the text on the system clipboard, once the window has read it.
    pub fn read_clipboard(&mut self, then: fn(&mut Editor, &str)) {
        self.prompts.paste = Some(then);
        self.request(Request::Paste);
    }

    /// Hands the clipboard's text to whatever asked for it.
    pub fn clipboard_arrived(&mut self, text: &str) {
        if let Some(then) = self.prompts.paste.take() {
            then(self, text);
        }
    }

    /// Asks the window for something that only it can do.
    pub fn request(&mut self, request: Request) {
        self.prompts.requests.push(request);
    }
}
