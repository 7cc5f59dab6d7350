//! The printer on its port.

use super::{Answer, Connector, Device};
use crate::decoding::Decoding;
use crate::devices::Printer;
use tsplay_media::saved::{ChunkError, Chunks, Saved};

#[derive(Clone)]
pub struct PrinterPort {
    port: Decoding,
    printer: Printer,
}

impl PrinterPort {
    pub(super) fn new(port: Decoding) -> Self {
        Self { port, printer: Printer::default() }
    }
}

impl Device for PrinterPort {
    fn copy(&self) -> Box<dyn Device> {
        Box::new(self.clone())
    }

    fn save(&self, chunks: &mut Chunks) {
        chunks.put(&self.printer.to_record());
    }

    fn restore(&mut self, chunks: &mut Chunks) -> Result<(), ChunkError> {
        self.printer = Printer::from_record(chunks.take()?);
        Ok(())
    }

    fn read_port(&mut self, port: u16, connector: &mut Connector) -> Option<Answer> {
        let read = || Answer { value: self.printer.read(&mut connector.emitted.paper), has_effect: true };
        self.port.matches(port).then(read)
    }

    fn write_port(&mut self, port: u16, value: u8, connector: &mut Connector) -> bool {
        if self.port.matches(port) {
            self.printer.write(value, &mut connector.emitted.paper);
        }
        false
    }
}
