//! Opens the editor on a page's canvas.

use std::any::Any;

use eframe::egui::{Context, RawInput, Ui};
use keyon_session::edit::library;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::app::App;
use super::settings::file::SettingsFile;
use crate::platform::web::host::Host;
use crate::platform::web::{self, BrowserFiles, SETTINGS_PATH};

/// The editor, as the page's script sees it.
#[wasm_bindgen]
pub struct WebEditor {
    runner: eframe::WebRunner,
}

struct PageApp {
    app: App,
    host: Host,
    files: BrowserFiles,
}

#[wasm_bindgen]
impl WebEditor {
    /// Starts with what a link's `fragment` holds, or else an example, or else the work that was kept last.
    pub async fn start(
        canvas: HtmlCanvasElement,
        host: Host,
        fragment: String,
        example: Option<String>,
    ) -> Result<Self, JsValue> {
        fastrand::seed(js_sys::Math::random().to_bits());

        let runner = eframe::WebRunner::new();
        let create = move |creation: &eframe::CreationContext| {
            let mut page = PageApp::new(&creation.egui_ctx, host);
            page.open_first_project(&fragment, example.as_deref());
            Ok(Box::new(page) as Box<dyn eframe::App>)
        };
        runner.start(canvas, eframe::WebOptions::default(), Box::new(create)).await?;
        Ok(Self { runner })
    }

    /// Does what suits a file that was dropped on the page.
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&self, name: &str, bytes: Vec<u8>) {
        self.with_page(|page| page.app.session.take_file(&page.files.receive(name, bytes)));
    }

    /// Opens a link that was entered while the editor runs.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&self, fragment: &str) {
        self.with_page(|page| {
            page.app.dialog = None;
            page.app.session.open_link(fragment);
        });
    }

    /// Asks for a frame, as the page has something for the editor to take.
    pub fn wake(&self) {
        self.with_page(|_| {});
    }

    #[wasm_bindgen(js_name = hasPanicked)]
    pub fn has_panicked(&self) -> bool {
        self.runner.has_panicked()
    }

    fn with_page(&self, act: impl FnOnce(&mut PageApp)) {
        if let Some(mut page) = self.runner.app_mut::<PageApp>() {
            act(&mut page);
            page.app.ctx.request_repaint();
        }
    }
}

impl PageApp {
    fn new(ctx: &Context, host: Host) -> Self {
        let files = BrowserFiles::new(host.clone());
        let platform = web::platform(&host, &files);
        let settings = SettingsFile::open(platform.storage.as_ref(), SETTINGS_PATH.into());

        let mut app = App::new(ctx, platform, settings, None);
        app.session.connect_output();
        app.session.connect_midi();
        Self { app, host, files }
    }

    fn open_first_project(&mut self, fragment: &str, example: Option<&str>) {
        let session = &mut self.app.session;
        let is_given = !fragment.is_empty() || example.is_some();
        if !fragment.is_empty() && session.open_link(fragment) {
            return;
        }

        if let Some(name) = example {
            match library::example(name) {
                Some(text) => return session.open_example(text),
                None => session.editor.notify_error(format!("There is no example named `{name}`")),
            }
        }

        // What went wrong with the address must outlast the opening of the visitor's own work.
        let problem = session.editor.notice.clone().filter(|_| is_given);
        match session.platform.recovery.abandoned().into_iter().next() {
            Some(kept) => session.open_copy(kept),
            None => self.app.greet(is_given),
        }
        if problem.is_some() {
            self.app.session.editor.notice = problem;
        }
    }
}

impl eframe::App for PageApp {
    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }

    fn raw_input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.app.raw_input_hook(ctx, input);
    }

    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.app.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.app.ui(ui, frame);

        let App { session, dialog, title, .. } = &self.app;
        let notice = session.editor.notice.as_ref().map(|notice| notice.text.clone());
        let status = dialog.as_ref().map(|dialog| dialog.title()).or(notice).unwrap_or_default();
        self.host.show_state(title, session.has_unsaved_work(), &status);
    }
}
