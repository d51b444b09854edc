// As much of Unity's interface as the package uses. See ../README.md.

using System;
using System.Reflection;

namespace UnityEngine
{
    public class Object
    {
        public string name = "";
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public class MonoBehaviour : Object
    {
        public T GetComponent<T>() => Activator.CreateInstance<T>();

        /// <summary>Calls a private method by its name, as Unity does.</summary>
        public void Send(string message, params object[] arguments) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)!.Invoke(this, arguments);
    }

    public sealed class AudioSource
    {
        public void Play() { }
    }

    public static class AudioSettings
    {
        public const int BufferFrames = 480;
        public static int outputSampleRate = 48000;
        public static event Action<bool>? OnAudioConfigurationChanged;

        public static void GetDSPBufferSize(out int frames, out int buffers) => (frames, buffers) = (BufferFrames, 4);

        public static void ChangeDevice(int rate)
        {
            outputSampleRate = rate;
            OnAudioConfigurationChanged?.Invoke(true);
        }
    }

    public static class GUILayout
    {
        public static void Label(string text) { }
        public static bool Button(string text) => false;
    }

    public sealed class HideInInspector : Attribute { }

    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string text) { }
    }

    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type component) { }
    }
}

namespace UnityEditor
{
    public static class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object asset) => asset.name;
    }
}

namespace UnityEditor.AssetImporters
{
    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext context);
    }

    public sealed class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string extension) { }
    }

    public sealed class AssetImportContext
    {
        public string assetPath = "";
        public UnityEngine.Object? mainObject;

        public void AddObjectToAsset(string identifier, UnityEngine.Object asset) => asset.name = assetPath;
        public void SetMainObject(UnityEngine.Object asset) => mainObject = asset;
    }
}
