//! What the page gives the editor. Each type is a class in `web/editor`, which documents its methods.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub fn store(this: &Host) -> WorkStore;
    #[wasm_bindgen(method, getter)]
    pub fn sound(this: &Host) -> SoundOutput;
    #[wasm_bindgen(method, getter)]
    pub fn midi(this: &Host) -> MidiInputs;
    #[wasm_bindgen(method, getter, js_name = pageAddress)]
    pub fn page_address(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = showState)]
    pub fn show_state(this: &Host, title: &str, has_unsaved_work: bool, status: &str);
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = chooseFile)]
    pub fn choose_file(this: &Host, accept: &str, answer: JsValue);
    #[wasm_bindgen(method, js_name = readSetting)]
    pub fn read_setting(this: &Host, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = writeSetting)]
    pub fn write_setting(this: &Host, name: &str, text: &str);

    #[derive(Clone)]
    pub type WorkStore;

    #[wasm_bindgen(method)]
    pub fn keep(this: &WorkStore, make_text: JsValue);
    #[wasm_bindgen(method)]
    pub fn detach(this: &WorkStore);
    #[wasm_bindgen(method, js_name = takeOver)]
    pub fn take_over(this: &WorkStore, id: &str);
    #[wasm_bindgen(method)]
    pub fn remove(this: &WorkStore, id: &str);
    #[wasm_bindgen(method)]
    pub fn list(this: &WorkStore) -> Vec<KeptWork>;
    #[wasm_bindgen(method, getter)]
    pub fn failure(this: &WorkStore) -> Option<String>;

    pub type KeptWork;

    #[wasm_bindgen(method, getter)]
    pub fn id(this: &KeptWork) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &KeptWork) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn time(this: &KeptWork) -> f64;

    #[derive(Clone)]
    pub type SoundOutput;

    #[wasm_bindgen(method, catch)]
    pub fn open(this: &SoundOutput, buffer_frames: u32) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method)]
    pub fn post(this: &SoundOutput, packet: &[u8]);
    #[wasm_bindgen(method, js_name = takeReport)]
    pub fn take_report(this: &SoundOutput) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub fn rate(this: &SoundOutput) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn latency(this: &SoundOutput) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn load(this: &SoundOutput) -> f32;
    #[wasm_bindgen(method, getter, js_name = hasFailed)]
    pub fn has_failed(this: &SoundOutput) -> bool;
    #[wasm_bindgen(method)]
    pub fn record(this: &SoundOutput) -> Microphone;

    pub type Microphone;

    #[wasm_bindgen(method, getter)]
    pub fn rate(this: &Microphone) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn failure(this: &Microphone) -> Option<String>;
    #[wasm_bindgen(method, js_name = takeBlock)]
    pub fn take_block(this: &Microphone) -> Option<Vec<f32>>;
    #[wasm_bindgen(method)]
    pub fn close(this: &Microphone);

    pub type MidiInputs;

    #[wasm_bindgen(method, catch)]
    pub fn names(this: &MidiInputs) -> Result<Vec<String>, js_sys::Error>;
    #[wasm_bindgen(method)]
    pub fn connect(this: &MidiInputs, name: &str, receive: JsValue);
    #[wasm_bindgen(method)]
    pub fn disconnect(this: &MidiInputs);

    #[wasm_bindgen(js_name = setTimeout)]
    pub fn set_timeout(callback: JsValue, milliseconds: u32);
}
