#nullable enable
using System;
using UnityEngine;

namespace Keyon
{
    /// <summary>Plays a bank through this object's AudioSource, and so through that one's mixer group.</summary>
    [RequireComponent(typeof(AudioSource))]
    public sealed class KeyonPlayer : MonoBehaviour
    {
        public KeyonBank? bank;
        [Tooltip("The song that starts with the scene, if any.")]
        public string song = "";

        /// <summary>Tells of each cue, section, beat, bar, loop and end.</summary>
        public event Action<MusicEvent>? Reached;

        private volatile KeyonEngine? engine;
        private byte[]? loadedBytes;
        /// <summary>The buffer for a device that is not stereo. It is made on the main thread.</summary>
        private volatile float[] stereo = Array.Empty<float>();
#if UNITY_EDITOR
        private KeyonBankWatcher? watcher;
#endif

        /// <summary>Takes all of a game's calls.</summary>
        public KeyonEngine Engine => engine ??= Open();

        // These three are for UnityEvents, such as a button's.
        public void PlaySong(string songName) => Engine.PlaySong(songName);
        public void PlaySound(string soundName) => Engine.PlaySound(soundName);
        public void EnterSection(string sectionName) => Engine.EnterSection(sectionName);

        private KeyonEngine Open()
        {
            if (bank == null) throw new InvalidOperationException($"{name} has no Keyon bank.");
            loadedBytes = bank.bytes;
            var opened = new KeyonEngine(bank.bytes, AudioSettings.outputSampleRate);
            opened.SetBeatEvents(true);
#if UNITY_EDITOR
            watcher = new KeyonBankWatcher(UnityEditor.AssetDatabase.GetAssetPath(bank));
#endif
            return opened;
        }

        private void Start()
        {
            if (song != "") Engine.PlaySong(song);
            AudioSettings.OnAudioConfigurationChanged += FollowDevice;
            StartOutput();
        }

        private void FollowDevice(bool hasDeviceChanged)
        {
            engine?.SetSampleRate(AudioSettings.outputSampleRate);
            StartOutput();
        }

        private void StartOutput()
        {
            AudioSettings.GetDSPBufferSize(out int frames, out _);
            stereo = new float[2 * frames];
            GetComponent<AudioSource>().Play();
        }

        private void Update()
        {
            if (engine == null) return;
            if (bank != null && bank.bytes != loadedBytes)
            {
                loadedBytes = bank.bytes;
                engine.ReplaceBank(bank.bytes);
            }
#if UNITY_EDITOR
            watcher?.Update(engine);
#endif
            while (engine.TryGetEvent(out MusicEvent next))
            {
                Reached?.Invoke(next);
            }
        }

        /// <summary>Runs on the audio thread. Surround gets its front pair, and mono the mean.</summary>
        private void OnAudioFilterRead(float[] samples, int channels)
        {
            if (channels == 2)
            {
                engine?.Render(samples);
                return;
            }

            float[] pair = stereo;
            int frames = samples.Length / channels;
            if (engine == null || pair.Length != 2 * frames) return;
            engine.Render(pair);
            for (int frame = 0; frame < frames; frame++)
            {
                float left = pair[2 * frame];
                float right = pair[2 * frame + 1];
                if (channels == 1)
                {
                    samples[frame] = (left + right) / 2;
                }
                else
                {
                    samples[channels * frame] = left;
                    samples[channels * frame + 1] = right;
                }
            }
        }

        private void OnDestroy()
        {
            AudioSettings.OnAudioConfigurationChanged -= FollowDevice;
            engine?.Dispose();
        }
    }
}
