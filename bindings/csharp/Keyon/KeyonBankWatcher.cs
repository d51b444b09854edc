#nullable enable
using System;
using System.IO;

namespace Keyon
{
    /// <summary>Hot reload: gives an engine each new version of its first bank's file.</summary>
    public sealed class KeyonBankWatcher
    {
        private readonly string path;
        private DateTime lastWrite;

        public KeyonBankWatcher(string path)
        {
            this.path = path;
            lastWrite = File.GetLastWriteTimeUtc(path);
        }

        /// <summary>Call this now and then on the game's thread. Returns whether it has reloaded.</summary>
        /// <exception cref="KeyonException">Once for each bad version, while the old bank plays on.</exception>
        public bool Update(KeyonEngine engine)
        {
            DateTime write = File.GetLastWriteTimeUtc(path);
            if (write == lastWrite || !File.Exists(path)) return false;
            byte[] bank = File.ReadAllBytes(path);
            lastWrite = write;
            engine.ReplaceBank(bank);
            return true;
        }
    }
}
