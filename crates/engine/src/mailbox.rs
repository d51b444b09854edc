//! Carries a game's requests to the audio thread, in order and without a lock.
//!
//! A *message*, such as "play", waits in a queue of fixed size. A *control*, such as a volume, takes the place of its
//! own older value, so any number can be set while the audio thread is stalled. The receiver gets both in the order of
//! the calls, with each control where it was last set.
//!
//! The controls travel in whole lists, of which each side owns one while a third lies between them. The sender brings
//! its list up to date and swaps it for the middle one, and the receiver swaps its own for that. So neither ever sees
//! a list that is being written, and only the sender allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crossbeam_utils::atomic::AtomicCell;
use rtrb::{Consumer, Producer, RingBuffer};

/// A value of which only the newest matters.
pub trait Replaceable: Copy {
    /// Whether this sets the same thing as `older`, which then need not be delivered.
    fn replaces(&self, older: &Self) -> bool;
}

/// What the receiver is to do next.
#[derive(Debug, PartialEq)]
pub enum Request<M, C> {
    Message(M),
    Control(C),
}

/// The queue has no room for another message.
#[derive(Debug)]
pub struct MailboxFull;

/// A control, and its place among the other requests.
#[derive(Clone, Copy)]
struct SentControl<C> {
    control: C,
    /// Its number among the controls, from 1.
    serial: u64,
    messages_before: u64,
}

/// Controls in the order of their serial numbers. The oldest may have been received already.
struct ControlList<C> {
    controls: Vec<SentControl<C>>,
}

/// A list as one pointer, which can be swapped in one step. Each place is empty at first.
type ListPlace<C> = Option<Box<ControlList<C>>>;

const _: () = assert!(AtomicCell::<ListPlace<()>>::is_lock_free());

/// What lies between the two sides.
struct Exchange<C> {
    list: AtomicCell<ListPlace<C>>,
    /// The serial number of the last control that has been received.
    received_serial: AtomicU64,
}

/// Makes a mailbox in which `capacity` messages can wait.
pub fn mailbox<M, C>(capacity: usize) -> (Outbox<M, C>, Inbox<M, C>) {
    let (producer, consumer) = RingBuffer::new(capacity);
    let exchange = Arc::new(Exchange { list: AtomicCell::new(None), received_serial: AtomicU64::new(0) });
    let outbox =
        Outbox { messages: producer, messages_sent: 0, exchange: Arc::clone(&exchange), list: None, last_serial: 0 };
    let inbox = Inbox { messages: consumer, messages_taken: 0, messages_due: 0, exchange, list: None, next_control: 0 };
    (outbox, inbox)
}

/// The sender's side of a mailbox.
pub struct Outbox<M, C> {
    messages: Producer<M>,
    messages_sent: u64,
    exchange: Arc<Exchange<C>>,
    /// A list that has the newest value of every control that may not have been received.
    list: ListPlace<C>,
    last_serial: u64,
}

impl<M, C: Replaceable> Outbox<M, C> {
    /// How many more messages can wait.
    pub fn room(&self) -> usize {
        self.messages.slots()
    }

    pub fn messages_sent(&self) -> u64 {
        self.messages_sent
    }

    pub fn send(&mut self, message: M) -> Result<(), MailboxFull> {
        self.messages.push(message).map_err(|_| MailboxFull)?;
        self.messages_sent += 1;
        Ok(())
    }

    /// Sets a control, which always succeeds.
    pub fn set(&mut self, control: C) {
        self.last_serial += 1;
        let sent = SentControl { control, serial: self.last_serial, messages_before: self.messages_sent };
        self.add_to_own_list(sent);
        self.list = self.exchange.list.swap(self.list.take());
        // The list that comes back lacks only this control, or else the receiver has taken all the earlier ones.
        self.add_to_own_list(sent);
    }

    fn add_to_own_list(&mut self, sent: SentControl<C>) {
        let received_serial = self.exchange.received_serial.load(Ordering::Relaxed);
        let list = self.list.get_or_insert_with(|| Box::new(ControlList { controls: Vec::new() }));
        list.controls.retain(|older| older.serial > received_serial && !sent.control.replaces(&older.control));
        list.controls.push(sent);
    }
}

/// The receiver's side of a mailbox. None of its calls allocates, frees or waits.
pub struct Inbox<M, C> {
    messages: Consumer<M>,
    messages_taken: u64,
    /// How many messages had been sent at the last [`Self::collect`].
    messages_due: u64,
    exchange: Arc<Exchange<C>>,
    list: ListPlace<C>,
    /// The index in the list of the next control to look at.
    next_control: usize,
}

impl<M, C: Replaceable> Inbox<M, C> {
    pub fn messages_taken(&self) -> u64 {
        self.messages_taken
    }

    /// Takes in all that has been sent so far. Call [`Self::next_request`] until it has no more.
    pub fn collect(&mut self) {
        // The messages are counted first, so that every control that was set before one of them is in the list.
        self.messages_due = self.messages_taken + self.messages.slots() as u64;
        self.list = self.exchange.list.swap(self.list.take());
        self.next_control = 0;
    }

    pub fn next_request(&mut self) -> Option<Request<M, C>> {
        match self.peek_control() {
            Some(sent) if sent.messages_before <= self.messages_taken => {
                self.exchange.received_serial.store(sent.serial, Ordering::Relaxed);
                Some(Request::Control(sent.control))
            }
            None if self.messages_taken >= self.messages_due => None,
            _ => {
                let message = self.messages.pop().ok()?;
                self.messages_taken += 1;
                Some(Request::Message(message))
            }
        }
    }

    /// The oldest control that has not been received.
    fn peek_control(&mut self) -> Option<SentControl<C>> {
        let received_serial = self.exchange.received_serial.load(Ordering::Relaxed);
        let controls = &self.list.as_ref()?.controls;
        while controls.get(self.next_control)?.serial <= received_serial {
            self.next_control += 1;
        }
        Some(controls[self.next_control])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Knob {
        id: u64,
        value: u64,
    }

    impl Replaceable for Knob {
        fn replaces(&self, older: &Self) -> bool {
            self.id == older.id
        }
    }

    fn receive(inbox: &mut Inbox<u64, Knob>) -> Vec<Request<u64, Knob>> {
        inbox.collect();
        std::iter::from_fn(|| inbox.next_request()).collect()
    }

    #[test]
    fn a_control_arrives_once_and_where_it_was_last_set() {
        let (mut outbox, mut inbox) = mailbox(4);
        for value in 0..5 {
            outbox.set(Knob { id: 1, value: 99 });
            outbox.set(Knob { id: 2, value });
            outbox.send(7).unwrap();
            outbox.set(Knob { id: 1, value });
            outbox.send(8).unwrap();

            let expected = [
                Request::Control(Knob { id: 2, value }),
                Request::Message(7),
                Request::Control(Knob { id: 1, value }),
                Request::Message(8),
            ];
            assert_eq!(receive(&mut inbox), expected);
            for _ in 0..value {
                assert_eq!(receive(&mut inbox), []);
            }
        }
    }

    #[test]
    fn controls_that_have_been_received_are_forgotten() {
        let (mut outbox, mut inbox) = mailbox(4);
        for id in 0..1000 {
            outbox.set(Knob { id, value: 0 });
            if id % 2 == 1 {
                assert_eq!(receive(&mut inbox).len(), 2);
            }
        }
        assert!(outbox.list.unwrap().controls.len() <= 2);
    }

    #[test]
    fn across_threads_a_message_never_overtakes_a_control_nor_a_control_a_message() {
        const ROUNDS: u64 = 100_000;
        let (mut outbox, mut inbox) = mailbox(64);
        let sender = std::thread::spawn(move || {
            for round in 1..=ROUNDS {
                outbox.set(Knob { id: 0, value: round });
                while outbox.send(round).is_err() {
                    std::thread::yield_now();
                }
            }
        });

        let mut last_message = 0;
        let mut last_value = 0;
        while last_message < ROUNDS {
            for request in receive(&mut inbox) {
                match request {
                    Request::Message(round) => {
                        assert_eq!(round, last_message + 1);
                        last_message = round;
                    }
                    Request::Control(knob) => {
                        assert_eq!(knob.value, last_message + 1);
                        last_value = knob.value;
                    }
                }
            }
            assert!(last_value >= last_message);
            std::thread::yield_now();
        }
        sender.join().unwrap();
    }
}
