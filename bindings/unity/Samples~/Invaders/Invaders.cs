#nullable enable
using Keyon;
using UnityEngine;

/// <summary>Add this to an empty object, and give its KeyonPlayer this folder's bank.</summary>
[RequireComponent(typeof(KeyonPlayer))]
public sealed class Invaders : MonoBehaviour
{
    private string lastEvent = "";

    private KeyonPlayer Player => GetComponent<KeyonPlayer>();

    private void Start()
    {
        Player.Reached += next => lastEvent = $"{next.Kind} {next.Name} at beat {next.Beat}";
        Player.PlaySong("invaders");
    }

    private void OnGUI()
    {
        GUILayout.Label(lastEvent);
        foreach (string section in Player.Engine.GetNames(NameKind.Sections, "invaders"))
        {
            if (GUILayout.Button(section)) Player.EnterSection(section);
        }
        if (GUILayout.Button("Shoot")) Player.PlaySound("shot");
    }
}
