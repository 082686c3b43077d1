#pragma once

#include <cstdint>

#include "greengames/core/diagnostic.hpp"

namespace gg {

/// GB712 is 712, and FO100 is 1100. The manual's list of codes is made from these comments.
enum class Code : std::uint16_t {
  no_code = 0,

  // Models
  malformed_glb = 700,        ///< Not a well-formed GLB 2.0: its header, chunks, JSON or `asset.version`.
  model_too_heavy = 701,      ///< Over 2 MB.
  outside_data = 702,         ///< A `uri`, or not exactly one buffer.
  forbidden_extension = 703,  ///< An extension outside the four allowed.
  forbidden_feature = 704,    ///< A camera, morph target, sparse accessor or `extras`.
  too_many_nodes = 705,       ///< Over 256 nodes.
  bad_primitives = 706,       ///< Over 32 primitives, or one that is not a list of triangles.
  too_many_materials = 707,   ///< Over 16 materials.
  /// Over 8 images, a side over 1,024 pixels, or an image that is not the PNG, JPEG or WebP it claims to be. A warning
  /// for damaged pixels.
  bad_images = 708,
  too_many_bones = 709,  ///< Over 4 skeletons, or over 64 bones in one.
  bad_clips = 710,       ///< Over 32 clips, or one over 30 seconds.
  bad_clip_name = 711,   ///< A clip's name is missing, repeated, or not 1 to 48 lower-case letters, digits and hyphens.
  too_many_triangles = 712,  ///< Over 20,000 triangles.
  /// Invalid glTF structure or reference. A warning for an unknown key or enumeration value, and for some sheared
  /// matrices and rootless skins.
  invalid_structure = 713,
  /// Invalid data: an index out of range, NaN, wrong bounds, weights, key order, or a normal or rotation not of unit
  /// length. A warning for a number or a whole scale past 1e9, and in a game an error where the rest pose is then too
  /// large to measure.
  invalid_data = 714,
  nothing_to_draw = 715,  ///< Nothing to draw.

  // Collision files, textures and sounds
  malformed_collision = 716,      ///< A malformed collision file. A warning for `puntos` without a hull.
  bad_hull = 717,                 ///< A hull without 4 to 32 points, or with all of them on one line.
  hull_outside_box = 718,         ///< A hull point outside the model's box.
  collision_without_model = 719,  ///< Warning: a collision file without a model.
  bad_texture = 720,        ///< A texture that is damaged, is not PNG, JPEG or WebP, or has another format's extension.
  texture_too_heavy = 721,  ///< A texture over 1 MB.
  texture_too_large = 722,  ///< A texture with a side over 1,024 pixels.
  bad_sound = 730,  ///< A sound that is empty, is not an uncompressed WAV or an MP3, or has the other's extension.
  sound_too_heavy = 731,  ///< A sound over 1 MB.

  // Credits, ids and totals
  malformed_credits = 740,     ///< Malformed credits, or two for one asset.
  incomplete_credit = 741,     ///< A credit without `autor` or `licencia`.
  missing_credit = 742,        ///< Warning: an asset without a credit.
  credit_without_asset = 743,  ///< Warning: a credit without an asset.
  unknown_credit_key = 744,    ///< Warning: an unknown key in a credit.
  credit_removed = 745,        ///< Warning: an import removed the credit of the file that it replaced.
  /// Warning: an import replaced something that was written by hand, and says where it is kept.
  own_work_set_aside = 746,
  malformed_wardrobe = 747,  ///< A malformed wardrobe table, or one that names a model or node that does not exist.
  no_such_outfit = 748,      ///< `capas` names a layer or value that the wardrobe lacks, or the model has no wardrobe.
  bad_id = 750,              ///< An id that is not 1 to 48 lower-case letters, digits and hyphens.
  ambiguous_id = 751,        ///< One id with two extensions.
  too_many_assets = 752,     ///< Over 64 models, 64 textures, 32 sounds or 4,096 files.
  assets_too_heavy = 753,    ///< Assets over 12 MB in total.

  // Scenes
  /// The scene is missing or is not JSON, or a value is missing, repeated or of the wrong kind.
  malformed_scene = 760,
  unknown_scene_key = 761,         ///< An unknown key, or one that belongs to another `forma`.
  repeated_scene_id = 762,         ///< Two pieces, or two actors, with one id.
  no_such_model = 763,             ///< A model that does not exist.
  no_such_scene_clip = 764,        ///< A clip that the model does not have.
  no_such_texture = 765,           ///< A texture that does not exist.
  too_many_model_pieces = 766,     ///< Over 300 pieces with a model.
  too_many_scene_triangles = 767,  ///< Over 150,000 triangles in those pieces.
  textured_terrain = 768,          ///< A texture on terrain.
  scene_too_large = 769,           ///< More pieces, actors, lights or blocks than the reader takes.

  // Scripts
  script_syntax = 770,      ///< A syntax error.
  bad_script_import = 771,  ///< An import that leaves `scripts/`, or names a file or export that does not exist.
  no_main_script = 772,     ///< Warning: there are scripts, but no `scripts/principal.js`.
  script_error = 773,       ///< An error that the script did not catch.
  script_too_slow = 774,    ///< Too many steps or list items in one tick, or a script stuck in built-in functions.
  script_memory = 775,      ///< Too much memory.
  script_stack = 776,       ///< Calls that nest too deeply.
  log_cut_short = 777,      ///< Warning: `simular` left out the console lines and messages past 32 MB.
  own_property = 778,       ///< Warning: a property of the script's own looks meant for a member.

  // Manifests and packages
  malformed_manifest = 780,     ///< `juego.json` is missing or malformed.
  unknown_game_version = 781,   ///< A `formato` or `api` that this version does not know.
  assets_need_newer_api = 782,  ///< Assets in a game that declares an API before 1.2.
  damaged_package = 783,        ///< A damaged package, or a path in it outside the folder layout.
  link_in_game = 784,           ///< A symbolic link in the game's folder.
  package_too_heavy = 785,      ///< Over 5 MB packed.
  unpacked_too_heavy = 786,     ///< Over 20 MB unpacked.
  folder_not_empty = 787,       ///< The folder for a new or unpacked game is not empty.
  unknown_manifest_key = 788,   ///< Warning: an unknown key in the manifest.
  beyond_contract = 789,        ///< With `--contrato`: something that API 1.2 does not have.

  // Files and usage
  unreadable = 800,      ///< A file or folder cannot be read.
  file_too_large = 801,  ///< A file is larger than its kind may be.
  unwritable = 802,      ///< A file cannot be written. Nothing was changed.
  wrong_usage = 803,     ///< Wrong usage of the command line. The exit status is 2.
  no_helper = 804,       ///< A helper or sibling program, or the built web player, is absent or cannot be started.
  out_of_memory = 805,   ///< Out of memory.
  internal_error = 806,  ///< A fault in greengames itself.

  protected_output = 807,  ///< An output would replace a file that the command read, or a part of a game.
  lfs_pointer = 808,       ///< A file is a Git LFS pointer, not the content that it stands for.
  not_utf8 = 809,  ///< Text, a name or an argument is not UTF-8. A warning where it can be read as Windows-1252.

  // Source models
  inconsistent_source = 810,    ///< A source has a dangling reference, a cycle of nodes or a number that is not finite.
  source_too_large = 811,       ///< A source is past one of the limits on sources.
  damaged_gltf = 812,           ///< A glTF or GLB file is damaged.
  unsupported_gltf = 813,       ///< A glTF file is not version 2, or requires an extension that is not supported.
  gltf_texture_left_out = 814,  ///< Warning: a glTF texture cannot be read or converted, and is left out.
  damaged_archive = 815,        ///< A `.zip` is damaged or encrypted, or has a path that leaves it.
  archive_too_large = 816,      ///< A `.zip` is past the limits on size and count.
  texture_not_linked = 817,     ///< Warning: a material has no colour map, and a likely one lies near the model.
  no_such_material = 818,       ///< A texture was given for a material that does not exist, or that cannot take one.
  not_carried = 819,            ///< Warning: the source holds something that a conversion cannot carry.
  damaged_fbx = 820,            ///< The file is cut short, inconsistent or not FBX.
  unsupported_fbx = 821,        ///< The file is FBX 6 or older, or newer than FBX 7.
  fbx_layer_mismatch = 822,     ///< Warning: normals, UVs, colours or skin weights do not fit their mesh.
  fbx_surfaces_left_out = 823,  ///< Warning: NURBS or patch surfaces are left out.
  fbx_constraints_ignored = 824,  ///< Warning: constraints are not evaluated.
  no_common_bone = 825,           ///< A clip file has no bone in common with the model.
  unpaired_bones = 826,           ///< Warning: bones of the model or of a clip file have no match.
  no_clip_to_lend = 827,          ///< A clip file has no animation.
  bad_bone_pair = 828,            ///< A bone to pair does not exist, or is paired twice.

  // Converting and importing
  cannot_fit = 830,         ///< The model cannot fit. The message names what blocks it, and nothing is written.
  image_not_loaded = 831,   ///< A model given to the library has an image that is not loaded.
  malformed_profile = 832,  ///< A profile does not exist, or its file has a fault.
  clip_too_long = 833,      ///< Warning: a clip is left out, because its parts would be more than a model holds.
  bad_clip_range = 834,     ///< A range of a clip is malformed, or lies outside the clip.
  gross_loss = 835,     ///< Warning: fitting lost much of a model's look, or moved a part by over a tenth of its size.
  damaged_image = 840,  ///< An image is damaged, or in an unknown format.
  image_too_large = 841,        ///< An image is over 16,384 pixels a side.
  damaged_sound = 842,          ///< A sound is damaged, empty, or in an unknown format.
  sound_too_long = 843,         ///< A sound has too many samples.
  unknown_source_kind = 844,    ///< The file's extension is not one that can be imported.
  helper_failed = 845,          ///< A helper program could not read the file, crashed, or passed its limits.
  gltf_data_missing = 846,      ///< A glTF's data file was not found.
  texture_missing = 847,        ///< Warning: a texture was not found, and is left out.
  texture_undecodable = 848,    ///< Warning: a texture does not decode, and is left out.
  obj_materials_missing = 849,  ///< Warning: an OBJ's material file was not found, or lacks one of its materials.
  no_id = 850,                  ///< No id can be made from the file's name.
  no_such_part = 851,           ///< A part to leave out or to keep does not exist.
  no_such_source_clip = 852,    ///< A chosen clip does not exist.
  bad_clip_choice = 853,        ///< The chosen clips repeat a new name, or are too many.
  clips_left_out = 854,         ///< Warning: clips were left out to meet the limit.
  flat_model = 855,             ///< A height was given for a flat model.
  implausible_size = 856,       ///< Warning: the model's size is implausible.
  cannot_shrink = 857,          ///< A texture or sound cannot be made small enough.
  invalid_result = 858,         ///< The result fails the validator's checks, which is a fault in greengames.
  not_a_game = 860,             ///< The folder to import into is not a game's.
  asset_exists = 861,           ///< The game has another asset of that id.
  named_clips_lost = 862,       ///< Warning: the game names clips that a replaced model no longer has.
  id_taken = 863,               ///< Two files would get the same id. A warning for another format in a folder.
  bad_import_folder = 864,      ///< A folder holds nothing to import, or too much.
  preview_not_drawn = 865,      ///< Warning: the picture of an import could not be drawn, or would overwrite a source.
  faulty_obj = 866,  ///< An OBJ file has a faulty line, is UTF-16, or has polygons too tangled to cut into triangles.
  several_ply_textures = 867,  ///< Warning: a PLY file names several textures, and one is used for every face.
  malformed_ledger = 868,      ///< `importaciones.json` is malformed, or of a later format.
  source_missing = 869,        ///< The remembered source of an asset is gone. The asset is kept.
  no_such_asset = 872,         ///< The game has no asset of that id, or does not remember its import.
  asset_in_use = 873,          ///< The asset to remove is named by the game.

  // Animation
  no_such_clip = 870,  ///< The model has no clip of that name.
  /// `gg_crowd` was given a model with no clip of any length, or instances whose palettes would pass 4 GiB.
  unfit_for_crowd = 871,

  // Matches
  malformed_recording = 880,  ///< A malformed input file or recording.
  newer_recording = 881,      ///< An input file of a newer format.
  match_differs = 882,        ///< The match differs from the recording.
  /// Too crowded, in one tick: over 32,768 contacts between bodies, 100,000 of characters, 200,000 pairs near pieces
  /// with touch events, or 1,000,000 near pieces just created or moved.
  too_crowded = 883,
  no_avx2 = 884,              ///< The processor lacks AVX2.
  recording_cut_short = 885,  ///< A recording would replace the file being played with a shorter match.
  no_such_input = 886,        ///< An input names an action, a menu or a choice that the game does not have.
  unmet_expectation = 887,    ///< An expectation is false; as a warning, the match stopped before its tick.

  // Windows and captures
  no_opengl = 900,           ///< OpenGL 3.3 is not available; the message says what to install.
  picture_too_large = 901,   ///< The picture is larger than the limit, or than the driver can hold.
  no_such_shown_clip = 902,  ///< No such clip; as a warning, no such animation in a description.
  no_display = 903,          ///< There is no display to open a window on.
  no_audio = 904,            ///< Warning: there is no audio device.
  replay_differs = 905,      ///< Warning: a replay differs from its recording, from the tick named.
  not_a_recording = 906,     ///< The file to record to exists and is not a recording.
  no_file_dialog = 907,      ///< Warning: the system has no file dialog.
  workshop_failure = 908,    ///< The workshop met an unexpected failure with a file.

  // Descriptions: syntax
  unknown_token = 1100,              ///< Unknown token.
  missing_argument = 1101,           ///< An argument is missing.
  not_an_integer = 1102,             ///< Not an integer or a declared enum name.
  not_a_number = 1103,               ///< Not a finite number.
  empty_include_argument = 1104,     ///< An `Include` argument has no value.
  include_cycle = 1105,              ///< A file includes itself.
  description_too_large = 1106,      ///< A description passes a limit.
  link_without_layer = 1107,         ///< A link needs a layer and a value other than zero.
  layer_out_of_range = 1108,         ///< A layer is out of range.
  slot_out_of_range = 1109,          ///< A texture slot is out of range.
  animation_out_of_range = 1110,     ///< A state or action is outside the project's enum.
  negative_speed = 1111,             ///< A link's `Speed` is negative.
  bad_animation_speed = 1112,        ///< An `AnimSpeed` is not positive.
  removed_token = 1113,              ///< A removed spelling.
  description_not_text = 1114,       ///< The file is UTF-16, or not text.
  description_without_model = 1115,  ///< There is no `Model`.
  emitter_without_link = 1116,       ///< An emitter has no `Link`.
  incomplete_cut = 1117,             ///< A `Cut` lacks layers, shapes or one of its unskin bones.
  repeated_geometry_waiver = 1118,   ///< Two `AllowAnimationGeometry` lines name one file.
  malformed_settings = 1119,         ///< A fault in `fo3d.json`.
  not_a_description = 1120,          ///< The path is not a description, or a folder of them.

  // Descriptions: what they name
  /// A description, mesh file, clip file, cut file, texture, effect or particle does not exist.
  resource_missing = 1200,
  resource_unreadable = 1201,      ///< Such a file cannot be read.
  empty_description_model = 1202,  ///< The model has nothing to draw.
  no_such_bone = 1203,             ///< No such bone.
  no_such_mesh = 1204,             ///< No such mesh.
  no_such_shape = 1205,            ///< No such shape.
  no_such_described_clip = 1206,   ///< No such clip.
  bad_duration = 1207,             ///< An animation would last no time, or too long.
  geometry_in_clip_file = 1208,    ///< An external clip file holds geometry.
  stale_geometry_waiver = 1209,    ///< An `AllowAnimationGeometry` is stale, or its file is not selected.
  bone_reparented = 1210,          ///< A bone has another parent in a clip file.
  nothing_to_inherit = 1211,       ///< `Parent` has no parent, mesh or texture to copy.
  animated_attachment = 1212,      ///< A mesh file with clips is attached directly.
  attachment_too_large = 1213,     ///< A direct attachment is outside `attachmentExtent`.
  child_shares_no_bone = 1214,     ///< A child without `Link` has no bone in common with its parent.
  bad_cut_shape = 1215,            ///< A cut shape is flat, or has too many faces.
  too_many_batch_bones = 1216,     ///< One triangle has more bones than a batch.
  attachment_cycle = 1217,         ///< Descriptions attach each other in a cycle.

  // Descriptions: warnings
  idle_subset = 1300,           ///< `Subset` does nothing.
  idle_modifier = 1301,         ///< A modifier has no link to act on, or does nothing to an emitter.
  idle_root_link = 1302,        ///< `Link` on a root does nothing.
  repeated_declaration = 1303,  ///< A repeated `Anim`, `AnimSpeed` or alias is ignored.
  unreplaced_argument = 1304,   ///< A `%name%` was not replaced.
  no_mesh_to_disable = 1305,    ///< `DisableMesh` names a mesh that the model lacks.
  unchecked_template = 1306,    ///< The file is a template, and is not checked alone.
  fraction_lost = 1307,         ///< An integer loses its fraction.
  idle_unskin = 1308,           ///< Unskin bones without a shape do nothing.
  map_missing = 1309,           ///< A material's map, other than its diffuse texture, is missing.

  // Baked descriptions and outfits
  other_bake_version = 1400,         ///< A baked file has another format version.
  damaged_bake = 1401,               ///< A baked file is damaged, or its data is missing.
  bake_would_replace = 1402,         ///< Baking would replace a file that is not baked.
  outfit_layer_out_of_range = 1500,  ///< An outfit names a layer that is out of range.
  outfit_too_large = 1501,           ///< An outfit passes a limit.
  undeclared_layer_value = 1502,     ///< Nothing is declared for a value of an outfit.
  faults_left_out = 1503,            ///< Warning: faulty links or animations that are not in use were left out.
  wardrobe_too_large = 1504,         ///< A wardrobe does not fit in a game.
  bad_wardrobe_choice = 1505,        ///< A wardrobe names a layer or value that the description does not use.

  // Descriptions: what the FOnline engine would do differently
  engine_format = 1600,            ///< It reads only FBX and OBJ, in their own units.
  engine_embedded_texture = 1601,  ///< It ignores an embedded texture.
  engine_mirrored_node = 1602,     ///< It refuses a mirrored mesh.
  engine_repeated_bone = 1603,     ///< It refuses two bones of one name.
  engine_large_skin = 1604,        ///< It refuses a skin with more bones than a batch.
  engine_one_texture = 1605,       ///< It gives a mesh only its first material's texture.
  engine_unshared_bone = 1606,     ///< It leaves a child's own bones under the model's root.
  engine_cut_shape = 1607,         ///< It cuts and unskins by a sphere or a box, rather than by the shape.
  engine_spelling = 1608,          ///< It refuses `Enum.Name`, part of a clip's name, or a file named `Parent...`.
  engine_default_layer = 1609,     ///< It ignores `DisableLayer` on the default link.
};

}  // namespace gg
