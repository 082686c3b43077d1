#pragma once

#include <cstdint>

#include "greengames/core/diagnostic.hpp"

namespace gg {

/// GB712 is 712, and FO100 is 1100. The manual's list of codes is made from these comments.
enum class Code : std::uint16_t {
  // Models

  /// Not a well-formed GLB 2.0: its header, chunks, JSON or `asset.version`.
  malformed_glb = 700,
  /// Over 2 MB.
  model_too_heavy = 701,
  /// A `uri`, or not exactly one buffer.
  outside_data = 702,
  /// An extension outside the four allowed.
  forbidden_extension = 703,
  /// A camera, morph target, sparse accessor or `extras`.
  forbidden_feature = 704,
  /// Over 256 nodes.
  too_many_nodes = 705,
  /// Over 32 primitives, or one that is not a list of triangles.
  bad_primitives = 706,
  /// Over 16 materials.
  too_many_materials = 707,
  /// Over 8 images, a side over 1,024 pixels, or an image that is not the PNG, JPEG or WebP it claims to be. A warning
  /// for damaged pixels.
  bad_images = 708,
  /// Over 4 skeletons, or over 64 bones in one.
  too_many_bones = 709,
  /// Over 32 clips, or one over 30 seconds.
  bad_clips = 710,
  /// A clip's name is missing, repeated, or not 1 to 48 lower-case letters, digits and hyphens.
  bad_clip_name = 711,
  /// Over 20,000 triangles.
  too_many_triangles = 712,
  /// Invalid glTF structure or reference. A warning for an unknown key or enumeration value, and for some sheared
  /// matrices and rootless skins.
  invalid_structure = 713,
  /// Invalid data: an index out of range, NaN, wrong bounds, weights, key order, or a normal or rotation not of unit
  /// length. A warning for a number or a whole scale past 1e9, and in a game an error where the rest pose is then too
  /// large to measure.
  invalid_data = 714,
  /// Nothing to draw.
  nothing_to_draw = 715,

  // Collision files, textures and sounds

  /// A malformed collision file. A warning for `puntos` without a hull.
  malformed_collision = 716,
  /// A hull without 4 to 32 points, or with all of them on one line.
  bad_hull = 717,
  /// A hull point outside the model's box.
  hull_outside_box = 718,
  /// Warning: a collision file without a model.
  collision_without_model = 719,
  /// A texture that is damaged, is not PNG, JPEG or WebP, or has another format's extension.
  bad_texture = 720,
  /// A texture over 1 MB.
  texture_too_heavy = 721,
  /// A texture with a side over 1,024 pixels.
  texture_too_large = 722,
  /// A sound that is empty, is not an uncompressed WAV or an MP3, or has the other's extension.
  bad_sound = 730,
  /// A sound over 1 MB.
  sound_too_heavy = 731,

  // Credits, ids and totals

  /// Malformed credits, or two for one asset.
  malformed_credits = 740,
  /// A credit without `autor` or `licencia`.
  incomplete_credit = 741,
  /// Warning: an asset without a credit.
  missing_credit = 742,
  /// Warning: a credit without an asset.
  credit_without_asset = 743,
  /// Warning: an unknown key in a credit.
  unknown_credit_key = 744,
  /// Warning: an import removed the credit of the file that it replaced.
  credit_removed = 745,
  /// An id that is not 1 to 48 lower-case letters, digits and hyphens.
  bad_id = 750,
  /// One id with two extensions.
  ambiguous_id = 751,
  /// Over 64 models, 64 textures, 32 sounds or 4,096 files.
  too_many_assets = 752,
  /// Assets over 12 MB in total.
  assets_too_heavy = 753,

  // Scenes

  /// The scene is missing or is not JSON, or a value is missing, repeated or of the wrong kind.
  malformed_scene = 760,
  /// An unknown key, or one that belongs to another `forma`.
  unknown_scene_key = 761,
  /// Two pieces, or two actors, with one id.
  repeated_scene_id = 762,
  /// A model that does not exist.
  no_such_model = 763,
  /// A clip that the model does not have.
  no_such_scene_clip = 764,
  /// A texture that does not exist.
  no_such_texture = 765,
  /// Over 300 pieces with a model.
  too_many_model_pieces = 766,
  /// Over 150,000 triangles in those pieces.
  too_many_scene_triangles = 767,
  /// A texture on terrain.
  textured_terrain = 768,
  /// More pieces, actors or blocks than the reader takes.
  scene_too_large = 769,

  // Scripts

  /// A syntax error.
  script_syntax = 770,
  /// An import that leaves `scripts/`, or names a file or export that does not exist.
  bad_script_import = 771,
  /// Warning: there are scripts, but no `scripts/principal.js`.
  no_main_script = 772,
  /// An error that the script did not catch.
  script_error = 773,
  /// Too many steps, or too much time, in one tick.
  script_too_slow = 774,
  /// Too much memory.
  script_memory = 775,
  /// A stack overflow that the script did not catch.
  script_stack = 776,
  /// Warning: `simular` left out the console lines and messages past 32 MB.
  log_cut_short = 777,

  // Manifests and packages

  /// `juego.json` is missing or malformed.
  malformed_manifest = 780,
  /// A `formato` or `api` that this version does not know.
  unknown_game_version = 781,
  /// Assets in a game that declares an API before 1.2.
  assets_need_newer_api = 782,
  /// A damaged package, or a path in it outside the folder layout.
  damaged_package = 783,
  /// A symbolic link in the game's folder.
  link_in_game = 784,
  /// Over 5 MB packed.
  package_too_heavy = 785,
  /// Over 20 MB unpacked.
  unpacked_too_heavy = 786,
  /// The folder for a new or unpacked game is not empty.
  folder_not_empty = 787,
  /// Warning: an unknown key in the manifest.
  unknown_manifest_key = 788,

  // Files and usage

  /// A file or folder cannot be read.
  unreadable = 800,
  /// A file is larger than its kind may be.
  file_too_large = 801,
  /// A file cannot be written. Nothing was changed.
  unwritable = 802,
  /// Wrong usage of the command line. The exit status is 2.
  wrong_usage = 803,
  /// A helper or sibling program, such as `greengames-view`, is absent or cannot be started.
  no_helper = 804,
  /// Out of memory.
  out_of_memory = 805,
  /// A fault in greengames itself.
  internal_error = 806,

  // Source models

  /// A source has a dangling reference, a cycle of nodes or a number that is not finite.
  inconsistent_source = 810,
  /// A source is past one of the limits on sources.
  source_too_large = 811,
  /// A glTF or GLB file is damaged.
  damaged_gltf = 812,
  /// A glTF file is not version 2, or requires an extension that is not supported.
  unsupported_gltf = 813,
  /// Warning: a glTF texture cannot be read or converted, and is left out.
  gltf_texture_left_out = 814,
  /// The file is cut short, inconsistent or not FBX.
  damaged_fbx = 820,
  /// The file is FBX 6 or older, or newer than FBX 7.
  unsupported_fbx = 821,
  /// Warning: normals, UVs, colours or skin weights do not fit their mesh.
  fbx_layer_mismatch = 822,
  /// Warning: NURBS or patch surfaces are left out.
  fbx_surfaces_left_out = 823,
  /// Warning: constraints are not evaluated.
  fbx_constraints_ignored = 824,
  /// A clip file has no bone in common with the model.
  no_common_bone = 825,
  /// Warning: bones of the model or of a clip file have no match.
  unpaired_bones = 826,
  /// A clip file has no animation.
  no_clip_to_lend = 827,

  // Converting and importing

  /// The model cannot fit. The message names what blocks it, and nothing is written.
  cannot_fit = 830,
  /// A model given to the library has an image that is not loaded.
  image_not_loaded = 831,
  /// An image is damaged, or in an unknown format.
  damaged_image = 840,
  /// An image is over 16,384 pixels a side.
  image_too_large = 841,
  /// A sound is damaged, empty, or in an unknown format.
  damaged_sound = 842,
  /// A sound has too many samples.
  sound_too_long = 843,
  /// The file's extension is not one that can be imported.
  unknown_source_kind = 844,
  /// A helper program could not read the file, crashed, or passed its limits.
  helper_failed = 845,
  /// A glTF's data file was not found.
  gltf_data_missing = 846,
  /// Warning: a texture was not found, and is left out.
  texture_missing = 847,
  /// Warning: a texture does not decode, and is left out.
  texture_undecodable = 848,
  /// Warning: an OBJ's material file was not found, or lacks one of its materials.
  obj_materials_missing = 849,
  /// No id can be made from the file's name.
  no_id = 850,
  /// A part to leave out or to keep does not exist.
  no_such_part = 851,
  /// A chosen clip does not exist.
  no_such_source_clip = 852,
  /// The chosen clips repeat a new name, or are too many.
  bad_clip_choice = 853,
  /// Warning: clips were left out to meet the limit.
  clips_left_out = 854,
  /// A height was given for a flat model.
  flat_model = 855,
  /// Warning: the model's size is implausible.
  implausible_size = 856,
  /// A texture or sound cannot be made small enough.
  cannot_shrink = 857,
  /// The result fails the validator's checks, which is a fault in greengames.
  invalid_result = 858,
  /// The folder to import into is not a game's.
  not_a_game = 860,
  /// The game has another asset of that id.
  asset_exists = 861,
  /// Warning: the game names clips that a replaced model no longer has.
  named_clips_lost = 862,
  /// Two files would get the same id. A warning for another format in a folder.
  id_taken = 863,
  /// A folder holds nothing to import, or too much.
  bad_import_folder = 864,
  /// Warning: the picture of an import could not be drawn, or would overwrite a source.
  preview_not_drawn = 865,
  /// An OBJ file has a faulty line, is UTF-16, or has polygons too tangled to cut into triangles.
  faulty_obj = 866,
  /// Warning: a PLY file names several textures, and one is used for every face.
  several_ply_textures = 867,
  /// `importaciones.json` is malformed, or of a later format.
  malformed_ledger = 868,

  // Animation

  /// The model has no clip of that name.
  no_such_clip = 870,
  /// `gg_crowd` was given a model with no clip of any length, or instances whose palettes would pass 4 GiB.
  unfit_for_crowd = 871,

  // Matches

  /// A malformed input file or recording.
  malformed_recording = 880,
  /// An input file of a newer format.
  newer_recording = 881,
  /// The match differs from the recording.
  match_differs = 882,
  /// Too crowded, in one tick: over 32,768 contacts between bodies, 100,000 of characters, 200,000 pairs near pieces
  /// with touch events, or 1,000,000 near pieces just created or moved.
  too_crowded = 883,
  /// The processor lacks AVX2.
  no_avx2 = 884,
  /// A recording would replace the file being played with a shorter match.
  recording_cut_short = 885,

  // Windows and captures

  /// OpenGL 3.3 is not available; the message says what to install.
  no_opengl = 900,
  /// The picture is larger than the limit, or than the driver can hold.
  picture_too_large = 901,
  /// No such clip; as a warning, no such animation in a description.
  no_such_shown_clip = 902,
  /// There is no display to open a window on.
  no_display = 903,
  /// Warning: there is no audio device.
  no_audio = 904,
  /// Warning: a replay differs from its recording, from the tick named.
  replay_differs = 905,
  /// The file to record to exists and is not a recording.
  not_a_recording = 906,
  /// Warning: the system has no file dialog.
  no_file_dialog = 907,
  /// The workshop met an unexpected failure with a file.
  workshop_failure = 908,

  // Descriptions: syntax

  /// Unknown token.
  unknown_token = 1100,
  /// An argument is missing.
  missing_argument = 1101,
  /// Not an integer or a declared enum name.
  not_an_integer = 1102,
  /// Not a finite number.
  not_a_number = 1103,
  /// An `Include` argument has no value.
  empty_include_argument = 1104,
  /// A file includes itself.
  include_cycle = 1105,
  /// A description passes a limit.
  description_too_large = 1106,
  /// A link needs a layer and a value other than zero.
  link_without_layer = 1107,
  /// A layer is out of range.
  layer_out_of_range = 1108,
  /// A texture slot is out of range.
  slot_out_of_range = 1109,
  /// A state or action is outside the project's enum.
  animation_out_of_range = 1110,
  /// A link's `Speed` is negative.
  negative_speed = 1111,
  /// An `AnimSpeed` is not positive.
  bad_animation_speed = 1112,
  /// A removed spelling.
  removed_token = 1113,
  /// The file is UTF-16, or not text.
  description_not_text = 1114,
  /// There is no `Model`.
  description_without_model = 1115,
  /// An emitter has no `Link`.
  emitter_without_link = 1116,
  /// A `Cut` lacks layers, shapes or one of its unskin bones.
  incomplete_cut = 1117,
  /// Two `AllowAnimationGeometry` lines name one file.
  repeated_geometry_waiver = 1118,
  /// A fault in `fo3d.json`.
  malformed_settings = 1119,
  /// The path is not a description, or a folder of them.
  not_a_description = 1120,

  // Descriptions: what they name

  /// A description, mesh file, clip file, cut file, texture, effect or particle does not exist.
  resource_missing = 1200,
  /// Such a file cannot be read.
  resource_unreadable = 1201,
  /// The model has nothing to draw.
  empty_description_model = 1202,
  /// No such bone.
  no_such_bone = 1203,
  /// No such mesh.
  no_such_mesh = 1204,
  /// No such shape.
  no_such_shape = 1205,
  /// No such clip.
  no_such_described_clip = 1206,
  /// An animation would last no time, or too long.
  bad_duration = 1207,
  /// An external clip file holds geometry.
  geometry_in_clip_file = 1208,
  /// An `AllowAnimationGeometry` is stale, or its file is not selected.
  stale_geometry_waiver = 1209,
  /// A bone has another parent in a clip file.
  bone_reparented = 1210,
  /// `Parent` has no parent, mesh or texture to copy.
  nothing_to_inherit = 1211,
  /// A mesh file with clips is attached directly.
  animated_attachment = 1212,
  /// A direct attachment is outside `attachmentExtent`.
  attachment_too_large = 1213,
  /// A child without `Link` has no bone in common with its parent.
  child_shares_no_bone = 1214,
  /// A cut shape is flat, or has too many faces.
  bad_cut_shape = 1215,
  /// One triangle has more bones than a batch.
  too_many_batch_bones = 1216,
  /// Descriptions attach each other in a cycle.
  attachment_cycle = 1217,

  // Descriptions: warnings

  /// `Subset` does nothing.
  idle_subset = 1300,
  /// A modifier has no link to act on, or does nothing to an emitter.
  idle_modifier = 1301,
  /// `Link` on a root does nothing.
  idle_root_link = 1302,
  /// A repeated `Anim`, `AnimSpeed` or alias is ignored.
  repeated_declaration = 1303,
  /// A `%name%` was not replaced.
  unreplaced_argument = 1304,
  /// `DisableMesh` names a mesh that the model lacks.
  no_mesh_to_disable = 1305,
  /// The file is a template, and is not checked alone.
  unchecked_template = 1306,
  /// An integer loses its fraction.
  fraction_lost = 1307,
  /// Unskin bones without a shape do nothing.
  idle_unskin = 1308,
  /// A material's map, other than its diffuse texture, is missing.
  map_missing = 1309,

  // Baked descriptions and outfits

  /// A baked file has another format version.
  other_bake_version = 1400,
  /// A baked file is damaged, or its data is missing.
  damaged_bake = 1401,
  /// Baking would replace a file that is not baked.
  bake_would_replace = 1402,
  /// An outfit names a layer that is out of range.
  outfit_layer_out_of_range = 1500,
  /// An outfit passes a limit.
  outfit_too_large = 1501,
  /// Nothing is declared for a value of an outfit.
  undeclared_layer_value = 1502,
};

}  // namespace gg
