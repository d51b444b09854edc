#nullable enable
using System;
using UnityEngine;

namespace Keyon
{
    /// <summary>The songs and sounds of a .kob file among the assets.</summary>
    public sealed class KeyonBank : ScriptableObject
    {
        [HideInInspector]
        public byte[] bytes = Array.Empty<byte>();
    }
}
