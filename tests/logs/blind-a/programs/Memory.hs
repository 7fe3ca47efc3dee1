-- | These programs have faults of memory. Each takes True to run mended.
module Memory where

import Common
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Data.Array.IO
import qualified Data.Array.Unboxed as U
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Short as S
import Data.IORef
import qualified Data.IntMap.Strict as IM
import Data.List
import qualified Data.Map.Strict as M
import GHC.Conc (labelThread)
import System.Mem

table :: Int -> IM.IntMap Int
table n = IM.fromDistinctAscList [(k, mix k) | k <- [0 .. n - 1]]
{-# NOINLINE table #-}

-- | A poller wakes now and then to check readings against a table.
poller :: Bool -> IO ()
poller _ = do
  limits <- evaluate (table 500000)
  forM_ [1 .. 3] $ \i -> do
    r <- work 8000 i
    print (IM.lookup (r `mod` 500000) limits)
    threadDelay 430000
  print (IM.size limits)

-- | An importer tidies up after every file.
importer :: Bool -> IO ()
importer fixed = do
  customers <- evaluate (table 120000)
  total <- forM [1 .. 60] $ \file -> do
    r <- work 6000 file
    unless fixed performGC
    return $! customers IM.! (r `mod` 120000)
  print (sum total)

-- | Each window of samples is sorted for its median, and then dropped.
medians :: Bool -> IO ()
medians _ = do
  ms <- forM [1 .. 36] $ \w -> do
    let xs = sort [mix (w * 100000 + i) `mod` 100000 | i <- [1 .. 20000]]
    evaluate (xs !! 10000 + last xs)
  print (sum ms)

data Trade = Trade !Int !Int !Double

-- | All trades are loaded before they are priced. The mended run keeps them unboxed.
trades :: Bool -> IO ()
trades fixed
  | fixed = do
      let prices = U.listArray (1, n) (map price [1 .. n]) :: U.UArray Int Double
      report (prices U.!)
  | otherwise = do
      book <- evaluate (foldl' (\m i -> IM.insert i (Trade i (mix i) (price i)) m) IM.empty [1 .. n])
      report (\i -> case book IM.! i of Trade _ _ p -> p)
  where
    n = 1500000
    price i = fromIntegral (iterate mix i !! 25 `mod` 1000)
    report at = print (foldl' (\s i -> s + at i) 0 [1, 7 .. n])

-- | A tile renderer keeps a large index and a ring of recent tiles. The mended index is unboxed.
tiles :: Bool -> IO ()
tiles fixed = do
  look <- makeIndex fixed 600000
  recent <- newArray (0, 63) B.empty :: IO (IOArray Int B.ByteString)
  forM_ [1 .. 3600] $ \i -> do
    r <- work 100 i
    writeArray recent (i `mod` 64) $! B.replicate 120000 (toEnum (look r `mod` 128))
  getElems recent >>= print . sum . map B.length

makeIndex :: Bool -> Int -> IO (Int -> Int)
makeIndex True n = do
  a <- evaluate (U.listArray (0, n - 1) (map mix [0 .. n - 1]) :: U.UArray Int Int)
  return (\k -> a U.! (k `mod` n))
makeIndex False n = do
  m <- evaluate (table n)
  return (\k -> m IM.! (k `mod` n))

-- | Every account has a tiny mutable array. The mended run has one flat array for all.
accounts :: Bool -> IO ()
accounts fixed = do
  bump <- if fixed
    then do
      flat <- newArray (0, 2 * n) 0 :: IO (IOUArray Int Int)
      return (\k v -> readArray flat (2 * k) >>= writeArray flat (2 * k) . (+ v))
    else do
      rows <- newArray_ (0, n) :: IO (IOArray Int (IOArray Int Int))
      forM_ [0 .. n] $ \k -> newArray (0, 1) 0 >>= writeArray rows k
      return (\k v -> do row <- readArray rows k; x <- readArray row 0; writeArray row 0 $! x + v)
  forM_ [1 .. 6000] $ \i -> do
    v <- evaluate (length (words (unwords (map show [i .. i + 500]))))
    r <- work 15 i
    bump (r `mod` n) v
  where n = 80000

data Session = Session !Int !Int !Int !Int !Int !Int !Int !Int !Int !Int

-- | Sessions are never expired, unless the run is mended.
sessions :: Bool -> IO ()
sessions fixed = do
  live <- newIORef M.empty
  forM_ [1 .. 220000] $ \i -> do
    r <- work 3 i
    modifyIORef' live (M.insert i (Session i r 0 0 i r 0 0 i r))
    when fixed (modifyIORef' live (M.delete (i - 300)))
  readIORef live >>= print . M.size

-- | Each job starts a watcher that waits for shutdown. The mended run cancels it when the job ends.
watchers :: Bool -> IO ()
watchers fixed = do
  shutdown <- newEmptyMVar
  forM_ [1 .. 3000] $ \i -> do
    t <- forkIO (readMVar shutdown >> when (i < 0) (print i))
    labelThread t "shutdown-watcher"
    yield
    _ <- work 200 i
    when fixed (killThread t)
  putMVar shutdown ()

-- | A short key is kept from every packet. The mended run keeps it unpinned.
packets :: Bool -> IO ()
packets fixed = do
  keys <- newTVarIO []
  forM_ [1 .. 24000] $ \i -> do
    r <- work 25 i
    fields <- forM [1 .. 18] $ \f -> evaluate (B.replicate 190 (toEnum ((r + f) `mod` 128)))
    key <- evaluate (B.copy (B.take 16 (last fields)))
    kept <- evaluate (if fixed then Left $! S.toShort key else Right key)
    atomically (modifyTVar' keys (kept :))
  readTVarIO keys >>= print . sum . map (either S.length B.length)
