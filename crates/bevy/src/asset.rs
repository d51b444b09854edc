//! A bank as an asset.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use keyon_engine::Bank;

/// The songs and sounds of a `.kob` file. Give further ones to [`Keyon`](crate::Keyon)'s `add_bank`.
#[derive(Asset, TypePath, Deref)]
pub struct KeyonBank(Bank);

#[derive(Default, TypePath)]
pub struct BankLoader;

impl AssetLoader for BankLoader {
    type Asset = KeyonBank;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> Result<KeyonBank> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(KeyonBank(Bank::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["kob"]
    }
}
