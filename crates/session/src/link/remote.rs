//! The two ends of a link that carries only bytes, as between a page and its AudioWorklet.
//!
//! The far end runs on the audio thread, so the near end builds each wavetable and sends it ahead of its first use.

use keyon_engine::authoring::Studio;
use keyon_engine::prepared::{PreparedTable, TableSource};
use keyon_engine::{Bank, Error, Renderer};
use serde::{Deserialize, Serialize};

use super::EngineLink;
use super::local::LocalLink;
use super::message::EngineMessage;
use super::number::MessageNumber;
use super::report::EngineReport;

/// How many tables the far end keeps beyond the most that one message has needed.
const SPARE_TABLES: usize = 48;

/// The way that bytes take to the far end and back, in order.
pub trait Port {
    fn post(&mut self, packet: &[u8]);

    /// Takes the oldest report that has arrived.
    fn take(&mut self) -> Option<Vec<u8>>;
}

#[derive(Serialize, Deserialize)]
enum Packet<'a> {
    Table { source: TableSource, bytes: &'a [u8] },
    ForgetTable(TableSource),
    Message(MessageNumber, EngineMessage<'a>),
}

/// The session's end.
pub struct RemoteLink<P> {
    port: P,

    /// The tables that the far end has, with the one that was needed last at the end.
    sent_tables: Vec<TableSource>,
    most_needed: usize,
}

impl<P: Port> RemoteLink<P> {
    pub fn new(port: P) -> Self {
        Self { port, sent_tables: Vec::new(), most_needed: 0 }
    }

    fn post(&mut self, packet: &Packet) {
        self.port.post(&postcard::to_stdvec(packet).expect("a packet is plain data"));
    }

    fn send_tables(&mut self, needed: Vec<TableSource>) {
        self.most_needed = self.most_needed.max(needed.len());
        for source in needed {
            match self.sent_tables.iter().position(|sent| *sent == source) {
                Some(index) => _ = self.sent_tables.remove(index),
                None => {
                    self.post(&Packet::Table { bytes: &PreparedTable::build_bytes(&source), source: source.clone() })
                }
            }
            self.sent_tables.push(source);
        }

        while self.sent_tables.len() > self.most_needed + SPARE_TABLES {
            let oldest = self.sent_tables.remove(0);
            self.post(&Packet::ForgetTable(oldest));
        }
    }
}

impl<P: Port> EngineLink for RemoteLink<P> {
    fn send(&mut self, number: MessageNumber, message: EngineMessage<'_>) {
        self.send_tables(message.table_sources());
        self.post(&Packet::Message(number, message));
    }

    fn poll(&mut self) -> Option<EngineReport> {
        let mut joined: Option<EngineReport> = None;
        while let Some(bytes) = self.port.take() {
            let report = postcard::from_bytes(&bytes).expect("both ends are the same program");
            joined.get_or_insert_default().append(report);
        }
        joined
    }
}

/// The engine's end.
pub struct RemoteEngine {
    link: LocalLink,
    pub renderer: Renderer,
    tables: Vec<(TableSource, PreparedTable)>,

    /// What has happened since the last report.
    pending: EngineReport,
}

impl RemoteEngine {
    pub fn open(rate_hz: u32) -> Result<Self, Error> {
        let (studio, renderer) = Studio::open(&Bank::default(), rate_hz)?;
        Ok(Self { link: LocalLink::new(studio), renderer, tables: Vec::new(), pending: EngineReport::default() })
    }

    pub fn receive(&mut self, packet: &[u8]) {
        match postcard::from_bytes(packet).expect("both ends are the same program") {
            Packet::Table { source, bytes } => {
                let table = PreparedTable::from_bytes(bytes).expect("both ends are the same program");
                table.lend_to(self.link.handle(), &source);
                self.tables.push((source, table));
            }
            Packet::ForgetTable(source) => self.tables.retain(|(kept, _)| *kept != source),
            Packet::Message(number, message) => self.link.send(number, message),
        }
    }

    pub fn report(&mut self) -> Vec<u8> {
        self.collect();
        postcard::to_stdvec(&std::mem::take(&mut self.pending)).expect("a report is plain data")
    }

    /// Takes the place of a report while nobody looks. The scopes' frames are dropped, so that none piles up.
    pub fn skip_report(&mut self) {
        self.collect();
        self.pending.scope_frames.clear();
    }

    fn collect(&mut self) {
        if let Some(report) = self.link.poll() {
            self.pending.append(report);
        }
    }
}
