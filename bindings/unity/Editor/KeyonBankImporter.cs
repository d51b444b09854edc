#nullable enable
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Keyon
{
    /// <summary>Makes an asset of a .kob file.</summary>
    [ScriptedImporter(1, "kob")]
    public sealed class KeyonBankImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            KeyonBank bank = ScriptableObject.CreateInstance<KeyonBank>();
            bank.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("bank", bank);
            context.SetMainObject(bank);
        }
    }
}
